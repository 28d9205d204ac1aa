"""The classes that Laravel makes up when they are asked for."""

from archline.checker.languages.php.packages import Install

_FRAMEWORK = ("laravel/framework", "laravel/lumen-framework", "illuminate/support")
_FACADES = """App Artisan Auth Blade Broadcast Bus Cache Concurrency Config Context Cookie Crypt DB
    Date Event File Gate Hash Http Lang Log Mail Notification Password Process Queue RateLimiter
    Redirect Request Response Route Schedule Schema Session Storage URL Validator View
    Vite""".split()
_HELPERS = "Arr Benchmark Js Number Str Uri".split()
_GLOBAL_ALIASES = {
    **{name: f"Illuminate\\Support\\Facades\\{name}" for name in _FACADES},
    **{name: f"Illuminate\\Support\\{name}" for name in _HELPERS},
    "Eloquent": "Illuminate\\Database\\Eloquent\\Model",
}
_REAL_TIME_FACADES = "Facades\\"


def behind_facade(install: Install, name: str) -> str | None:
    """The class that a global alias such as `DB`, or `Facades\\App\\Till`, stands for."""
    if install.required_outside.isdisjoint(_FRAMEWORK):
        return None
    behind = name.removeprefix(_REAL_TIME_FACADES)
    if behind != name and not behind.startswith(_REAL_TIME_FACADES):
        return behind
    return _GLOBAL_ALIASES.get(name)

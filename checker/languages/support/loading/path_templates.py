"""A path that code computes, such as `dirname(__FILE__) . "/a"`, as one string that can be cached.

A template is literal text with symbols in it. A symbol stands for what only a resolver knows, such
as where the file lies. Templates are put together with `+`.
"""

from collections.abc import Callable

from archline.checker.files.paths import joined

_MARK = "\0"  # on both sides of a symbol; no path has one
_ROOT = "/\1"  # what a path in the repository starts with, while a template is filled
_LONGEST = 1000  # variables that double one another could otherwise fill the memory


def symbol(name: str) -> str:
    return f"{_MARK}{name}{_MARK}"


THIS_FILE = symbol("__FILE__")
THIS_FOLDER = f"{THIS_FILE}/.."
APPLICATION = symbol("the application's folder")


def is_literal(template: str) -> bool:
    return _MARK not in template


def symbols_in(template: str) -> list[str]:
    """Each as `symbol` gives it."""
    return [symbol(name) for name in template.split(_MARK)[1::2]]


def anchored(template: str, file: str, application: Callable[[str], str]) -> str:
    """The template with the place of its file filled in. `application` gives that of a file's."""
    template = template.replace(THIS_FILE, f"{_ROOT}/{file}")
    if APPLICATION in template:
        template = template.replace(APPLICATION, f"{_ROOT}/{application(file)}")
    return template


def path_from_root(filled: str) -> str | None:
    """The path that an anchored template spells, or None if it does not start at a known place."""
    if not filled.startswith(_ROOT):
        return None
    return joined("", filled.removeprefix(_ROOT).lstrip("/"))


def normalised(filled: str) -> str:
    """One spelling for all anchored templates of a place. It keeps a `/` at the end."""
    path = path_from_root(filled)
    if path is None or not is_literal(filled):
        return filled
    if filled.endswith("/"):
        return f"{_ROOT}/{path}/"
    return f"{_ROOT}/{path}"


class Variables:
    """The variables of a file that hold a path. One with two values could have either."""

    def __init__(self) -> None:
        self._templates: dict[str, str | None] = {}

    def assign(self, name: str, template: str | None) -> None:
        is_new_value = self._templates.setdefault(name, template) != template
        if is_new_value or len(template or "") > _LONGEST:
            self._templates[name] = None

    def get(self, name: str) -> str | None:
        return self._templates.get(name)

    def has(self, name: str) -> bool:
        return name in self._templates

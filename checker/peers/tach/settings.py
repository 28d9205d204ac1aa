"""tach's own settings, and what the user must be told of those that make no rule."""

from collections.abc import Iterator, Sequence
from typing import Any

from archline.checker.peers.table import Table
from archline.checker.peers.tach.config import Module
from archline.checker.peers.toml_table import toml_table
from archline.checker.peers.translation import Omission

_KEYS = (
    "modules",
    "interfaces",
    "layers",
    "layers_explicit_depends_on",
    "source_roots",
    "exclude",
    "respect_gitignore",
    "root_module",
    "exact",
    "forbid_circular_dependencies",
    "ignore_type_checking_imports",
    "include_string_imports",
    "rules",
    "plugins",
    "external",
    "cache",  # for `tach test`
    "map",  # for `tach map`
)
_RULE_KEYS = (
    "unused_ignore_directives",
    "require_ignore_directive_reasons",
    "local_imports",
    "unused_external_dependencies",
)
_SEVERITIES = {"off": "off", "warn": "warning", "error": "error"}


def read_settings(path: str, text: str) -> Table:
    """The whole of a tach.toml, or the `[tool.tach]` of another file. Raises `InvalidInput`."""
    document = toml_table(path, text)
    if "tach" in document.table("tool"):
        return document.table("tool").table("tach")
    return document


def severity_of(settings: Table, rule: str, default: str) -> str:
    """The value of a key in `[rules]`, as archline spells it."""
    return _SEVERITIES[settings.table("rules").choice(rule, _SEVERITIES, default)]


def ignore_comments(settings: Table) -> dict[str, Any]:
    """The matrix's key for `# tach-ignore`. tach applies those only as it looks for unused ones."""
    without_reason = severity_of(settings, "require_ignore_directive_reasons", "off")
    unused = severity_of(settings, "unused_ignore_directives", "warn")
    if unused == "off":
        return {}
    return {"tachIgnore": {"withoutReason": without_reason, "unused": unused}}


def omissions_of(settings: Table) -> Iterator[Omission]:
    yield from settings.unknown_keys((*_KEYS, "use_regex_matching"))
    yield from settings.table("rules").unknown_keys(_RULE_KEYS, "[rules]")
    if settings.flag("use_regex_matching"):
        cause = "`exclude` is read as globs, as tach itself now reads it"
        yield Omission("use_regex_matching", settings.place("use_regex_matching"), cause)
    if settings.flag("include_string_imports"):
        cause = "a string counts as an import only in a call of import_module or __import__"
        yield Omission("include_string_imports", settings.place("include_string_imports"), cause)
    if settings.values.get("respect_gitignore") is False:
        cause = "archline judges no file that git ignores and does not track"
        yield Omission("respect_gitignore", settings.place("respect_gitignore"), cause)
    for plugin in settings.table("plugins").values:
        cause = "archline sees imports, and not what a plugin adds, such as Django's foreign keys"
        yield Omission(f"plugins.{plugin}", settings.place("plugins", plugin), cause)


def notes_on(settings: Table, modules: Sequence[Module]) -> Iterator[str]:
    config_checks = []
    if any(each.has_visibility for each in modules):
        config_checks.append("visibility")
    if settings.flag("forbid_circular_dependencies"):
        config_checks.append("forbid_circular_dependencies")
    for key in config_checks:
        yield (
            f"{key} needs no rule, as tach holds only `depends_on` to it, and no import;"
            " allowing a new dependency in the matrix is RULES_LOOSENED"
        )
    if not ignore_comments(settings):
        yield (
            'with unused_ignore_directives = "off", tach obeys no `# tach-ignore`;'
            ' to have archline obey them, add "tachIgnore": {"unused": "off"} to the matrix'
        )
    if any(each.is_strict for each in modules):
        yield "strict became interfaces with the names that `__all__` has today"
    if any(
        each.depends_on_external is not None or each.cannot_depend_on_external for each in modules
    ):
        yield (
            "the rules named *-external only warn, as `tach check` lets those imports pass;"
            ' remove their "severity" to have them refused, as by `tach check-external`'
        )
    if "external" in settings or "unused_external_dependencies" in settings.table("rules"):
        yield "keep `tach check-external` to compare imports with the declared requirements"

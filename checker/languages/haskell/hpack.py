"""Reading a `package.yaml`, from which hpack writes a `.cabal` file."""

from posixpath import basename, dirname

from archline.checker.languages.haskell.components import (
    Component,
    Fields,
    add_fields,
    component_of,
    words_in,
)
from archline.checker.languages.haskell.yaml_outline import Keys, values_in

_SINGLE_SECTIONS = ("library", "executable")
_NAMED_SECTIONS = ("internal-libraries", "executables", "tests", "benchmarks")
_CONDITIONS = ("when", "then", "else")
_CABAL_NAMES = {
    "source-dirs": "hs-source-dirs",
    "main": "main-is",
    "dependencies": "build-depends",
    "generated-exposed-modules": "autogen-modules",
    "generated-other-modules": "autogen-modules",
}


def parse_hpack(path: str, data: bytes) -> list[Component]:
    folder = dirname(path)
    sections: dict[Keys, Fields] = {}
    for keys, text in values_in(data):
        section = _section_of(keys)
        if section is None:
            continue
        fields = sections.setdefault(section, {})
        inner = [key for key in keys[len(section) :] if key not in _CONDITIONS]
        if inner:
            name, value = _as_field(inner, text)
            fields.setdefault(name, []).append(value)

    shared = sections.pop((), {})
    [package, *_] = words_in(shared, "name") or [basename(folder)]
    components = []
    for section, fields in sections.items():
        add_fields(fields, shared)
        components.append(component_of(package, folder, _library_of(section), fields))
    return components


def _section_of(keys: Keys) -> Keys | None:
    """The keys that name a component. Fields that all components share have none."""
    if not keys:
        return None
    if keys[0] in _SINGLE_SECTIONS:
        return keys[:1]
    if keys[0] not in _NAMED_SECTIONS:
        return ()
    if len(keys) > 1:
        return keys[:2]
    return None


def _library_of(section: Keys) -> str | None:
    if section[0] == "library":
        return ""
    if section[0] == "internal-libraries":
        return section[1]
    return None


def _as_field(keys: list[str], text: str) -> tuple[str, str]:
    """A value's field in a `.cabal` file, and its text there."""
    name = _CABAL_NAMES.get(keys[0], keys[0])
    if name == "hs-source-dirs" and text:
        return name, f'"{text}"'
    if name != "build-depends" or len(keys) == 1:
        return name, text
    # A dependency is a key with its version, or else a table with `name`, `version` and `mixin`.
    if keys[-1] == "mixin":
        return "mixins", text
    if keys[1] in ("name", "version"):
        return name, text if keys[1] == "name" else ""
    return name, keys[1]

"""What a `.cabal` file or a `package.yaml` says, in the terms that both share."""

import re
from dataclasses import dataclass, field, replace

from archline.checker.files.paths import joined

# The text of each field by its name in a `.cabal` file. The branches of an `if` all count.
Fields = dict[str, list[str]]

_WORD = re.compile(r'"([^"\n]*+)"|([^\s,]++)')
_LIST_ITEM = re.compile(r"(?>\{[^{}]*+\}|\([^()]*+\)|[^,])++")
_DEPENDENCY = re.compile(r"\s*+([\w-]++)(?::\s*+(\{[^}]*+\}|[\w-]++))?")
_RENAMING = re.compile(r"(?<![\w.'])([\w.']++)\s++as\s++([\w.']++)")
_REEXPORT = re.compile(r"\s*+(?:[\w-]++:)?([\w.']++)(?:\s++as\s++([\w.']++))?")


@dataclass(eq=False)
class Component:
    """A library, an executable, a test suite or a benchmark."""

    package: str  # its name
    folder: str  # of the package
    library: str | None  # "" for the package's main library, and None if it is no library
    source_folders: list[str] = field(default_factory=list)
    dependencies: list[tuple[str, str]] = field(default_factory=list)  # a package and its library
    main_files: set[str] = field(default_factory=set)
    exposed: set[str] = field(default_factory=set)
    hidden: set[str] = field(default_factory=set)
    generated: set[str] = field(default_factory=set)
    # Each has a module's name in the dependencies, by the name that it is given here.
    reexported: dict[str, str] = field(default_factory=dict)
    mixed_in: dict[str, str] = field(default_factory=dict)
    is_setup: bool = False  # it is `Setup.hs`, and claims no other file

    def lists(self, module: str) -> bool:
        return module in self.exposed or module in self.hidden


def component_of(package: str, folder: str, library: str | None, fields: Fields) -> Component:
    component = Component(package, folder, library)
    for source in dict.fromkeys(words_in(fields, "hs-source-dirs", "hs-source-dir") or ["."]):
        component.source_folders.append(joined(folder, source.replace("\\", "/")))
    for source in component.source_folders:
        component.main_files.update(joined(source, main) for main in words_in(fields, "main-is"))
    component.exposed.update(words_in(fields, "exposed-modules", "signatures"))
    component.hidden.update(words_in(fields, "other-modules", "test-module"))
    component.generated.update(words_in(fields, "autogen-modules", "virtual-modules"))
    for dependency in _items(fields, "build-depends", _DEPENDENCY):
        for name in re.findall(r"[\w-]+", dependency[2] or dependency[1]):
            component.dependencies.append((dependency[1], "" if name == dependency[1] else name))
    for reexport in _items(fields, "reexported-modules", _REEXPORT):
        component.reexported[reexport[2] or reexport[1]] = reexport[1]
    for original, name in _RENAMING.findall(" ".join(fields.get("mixins", ()))):
        component.mixed_in[name] = original
    return component


def setup_of(package: str, folder: str, dependencies: list[str]) -> Component:
    fields = {"main-is": ["Setup.hs Setup.lhs"], "build-depends": dependencies}
    return replace(component_of(package, folder, None, fields), is_setup=True)


def words_in(fields: Fields, *names: str) -> list[str]:
    words = []
    for name in names:
        for quoted, bare in _WORD.findall("\n".join(fields.get(name, ()))):
            words.append(quoted or bare)
    return words


def add_fields(fields: Fields, more: Fields) -> None:
    for name, values in more.items():
        fields[name] = list(dict.fromkeys([*fields.get(name, ()), *values]))


def _items(fields: Fields, name: str, pattern: re.Pattern[str]) -> list[re.Match[str]]:
    items = _LIST_ITEM.findall(",".join(fields.get(name, ())))
    return list(filter(None, map(pattern.match, items)))

"""Reading the modules and interfaces that tach.toml and each tach.domain.toml declare."""

from dataclasses import dataclass
from typing import NamedTuple

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.canonical.base.line_ends import text_to_lf
from archline.canonical.base.wording import quote
from archline.checker.files.tree import Tree
from archline.checker.model.place import Place
from archline.checker.peers.rule_parts import sentences
from archline.checker.peers.table import Item, Table
from archline.checker.peers.tach.patterns import ROOT, Pattern, is_wild, patterns_of
from archline.checker.peers.toml_table import toml_table
from archline.checker.peers.translation import Omission

_DOMAIN_KEYS = ("root", "modules", "interfaces")
_DOMAIN_ROOT = "<domain_root>"
_INTERFACE_KEYS = ("expose", "from", "visibility", "data_types", "exclusive")
_MODULE_KEYS = (
    "path",
    "paths",
    "depends_on",
    "cannot_depend_on",
    "depends_on_external",
    "cannot_depend_on_external",
    "layer",
    "visibility",
    "utility",
    "strict",
    "unchecked",
)


class Dependency(NamedTuple):
    patterns: list[Pattern]
    is_deprecated: bool
    comment: str


@dataclass(frozen=True, eq=False)
class Module:
    """One declared path. With a wildcard, it stands for a module of tach's for each match."""

    pattern: Pattern
    place: Place
    depends_on: list[Dependency] | None  # None lets it use anything
    cannot_depend_on: tuple[Dependency, ...] = ()
    depends_on_external: list[str] | None = None
    cannot_depend_on_external: tuple[str, ...] = ()
    layer: str = ""
    comment: str = ""
    is_from_glob: bool = False  # as `shop.a` is from `shop.{a,b}`; it may be declared again
    has_visibility: bool = False
    is_utility: bool = False
    is_strict: bool = False
    is_unchecked: bool = False

    @property
    def name(self) -> str:
        return ".".join(self.pattern)


class Interface(NamedTuple):
    expose: list[str]  # regular expressions for the rest of an imported name
    of: list[str]  # regular expressions for the names of modules
    visibility: list[str] | None  # the names of the importers that it applies to, or None for all
    is_exclusive: bool
    place: Place
    comment: str = ""


class Declarations:
    """Those of all the files that have been added. A domain's names are made absolute."""

    def __init__(self) -> None:
        self.modules: list[Module] = []
        self.interfaces: list[Interface] = []
        self.omissions: list[Omission] = []
        self.notes: list[str] = []

    def add(self, document: Table, domain: str = "") -> None:
        """Raises `InvalidInput`."""
        for table in document.tables("modules"):
            if "paths" not in table:
                table.require("path")
            for item in table.items("path") + table.items("paths"):
                self._add_module(_in_domain(item, domain), table, domain)
        for table in document.tables("interfaces"):
            self._add_interface(table, domain)

    def add_domain(self, tree: Tree, path: str, domain: str) -> None:
        """Add the tach.domain.toml at `path`, whose folder is the module `domain`."""
        try:
            document = toml_table(path, text_to_lf(decode(tree.read(path))))
            self.omissions += document.unknown_keys(_DOMAIN_KEYS)
            if "root" in document:
                name = Item(domain or ROOT[0], document.place("root"), "")
                self._add_module(name, document.table("root"), domain)
            self.add(document, domain)
        except InvalidInput as error:
            raise ArchlineError(f"{Place(path, error.line)}: {error.cause}") from None
        except OSError as error:
            raise ArchlineError(f"{path}: {error.strerror}") from None

    def _add_module(self, name: Item, table: Table, domain: str) -> None:
        self.omissions += table.unknown_keys(_MODULE_KEYS, name.text)
        if "/" in name.text:
            cause = "is no dotted name, and has no files in tach, so it is gone"
            self.notes.append(f"{name.place}: the module {quote(name.text)} {cause}")
            return
        if name.text == ".":
            name = name._replace(text=ROOT[0])
        depends_on = None
        if "depends_on" in table:
            depends_on = self._dependencies(table, "depends_on", domain)
        depends_on_external = None
        if "depends_on_external" in table:
            depends_on_external = table.texts("depends_on_external")
        for pattern in patterns_of(name):
            module = Module(
                pattern,
                name.place,
                depends_on,
                cannot_depend_on=tuple(self._dependencies(table, "cannot_depend_on", domain)),
                depends_on_external=depends_on_external,
                cannot_depend_on_external=tuple(table.texts("cannot_depend_on_external")),
                layer=table.text("layer"),
                comment=_comments(table),
                is_from_glob=is_wild(pattern) or ".".join(pattern) != name.text,
                has_visibility="visibility" in table,
                is_utility=table.flag("utility"),
                is_strict=table.flag("strict"),
                is_unchecked=table.flag("unchecked"),
            )
            self.modules.append(module)

    def _dependencies(self, module: Table, key: str, domain: str) -> list[Dependency]:
        dependencies = []
        for table in module.tables(key, string_key="path"):
            table.require("path")
            self.omissions += table.unknown_keys(("path", "deprecated"), key)
            for item in table.items("path"):
                patterns = patterns_of(_absolute(item, domain))
                dependencies.append(Dependency(patterns, table.flag("deprecated"), table.comment()))
        return dependencies

    def _add_interface(self, table: Table, domain: str) -> None:
        table.require("expose")
        of = [_in_domain(Item(".*", table.place(), ""), domain).text]
        if "from" in table:
            of = [_in_domain(item, domain).text for item in table.items("from")]
        if any("//" in text for text in of):
            self.notes.append(f"{table.place('from')}: in tach, a `from` with // matches no module")
        visibility = None
        if "visibility" in table:
            visibility = [_absolute(item, domain).text for item in table.items("visibility")]

        name = f"the interface of {', '.join(of)}"
        self.omissions += table.unknown_keys(_INTERFACE_KEYS, name)
        if table.choice("data_types", ("all", "primitive"), "all") == "primitive":
            cause = "archline limits the names that are imported, but does not read their types"
            self.omissions.append(
                Omission(f"data_types of {name}", table.place("data_types"), cause)
            )
        interface = Interface(
            table.texts("expose"),
            of,
            visibility,
            is_exclusive=table.flag("exclusive"),
            place=table.place(),
            comment=_comments(table),
        )
        self.interfaces.append(interface)


def _absolute(name: Item, domain: str) -> Item:
    """The full name of a dependency or an importer. Only those may lie outside their domain."""
    if name.text.startswith("//"):
        return name._replace(text=name.text.removeprefix("//"))
    return _in_domain(name, domain)


def _in_domain(name: Item, domain: str) -> Item:
    if not domain:
        return name
    if name.text == _DOMAIN_ROOT:
        return name._replace(text=domain)
    return name._replace(text=f"{domain}.{name.text}")


def _comments(table: Table) -> str:
    return sentences([table.comment(), *map(table.comment, table.values)])

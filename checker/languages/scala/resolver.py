"""Where a Scala import, or a name in code, leads."""

from collections.abc import Iterator

from archline.checker.files.paths import beside
from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.jvm.catalogue import Meaning
from archline.checker.languages.jvm.links import Link, LinkResolver
from archline.checker.languages.jvm.overloads import is_extension
from archline.checker.languages.jvm.spelling import plain_name
from archline.checker.languages.scala.lookup import Found, Lookup, name_in, use_of
from archline.checker.languages.scala.packages import Packages
from archline.checker.languages.scala.usage import IMPORTS, IN_CODE, NOWHERE, Usage
from archline.checker.languages.support.names.declared_names import Declaration
from archline.checker.languages.support.names.dotted_names import first_word, prefixes, qualified
from archline.checker.languages.support.places import first_file, target_at

_Import = WrittenImport[Usage]
_Link = Link[Usage]


class Resolver(LinkResolver[Usage]):
    def __init__(self, codebase: Codebase[Usage, Declaration]) -> None:
        super().__init__(codebase)
        self._packages = Packages(self.catalogue, self.overloads)

    def links(self, path: str) -> Iterator[_Link]:
        return _File(self.codebase, self._packages, path).links()

    def companions(self, path: str) -> list[str]:
        """The implicits of a file's own package may be in use, though they are never named."""
        package = self.catalogue.index.package_of(path)
        return self._packages.objects_of(path, package) + self._packages.givens_of(path, package)


class _File:
    def __init__(
        self, codebase: Codebase[Usage, Declaration], packages: Packages, path: str
    ) -> None:
        self._codebase = codebase
        self._packages = packages
        self._catalogue = packages.catalogue
        self._overloads = packages.overloads
        self._path = path
        self._imports = codebase.parsed(path).imports
        self._lookup = Lookup(packages, path, self._imports)
        self._uses: dict[int, list[_Import]] = {}  # by the import that gives their first word
        for written in self._imports:
            self._uses.setdefault(written.detail.via, []).append(written)

    def links(self) -> Iterator[_Link]:
        links: list[_Link] = []
        for written in self._imports:
            if written.detail.form == "member":
                links += self._links_of_member(written)
            elif written.detail.form in IN_CODE:
                links += self._links_of_name(written)
            elif written.detail.form not in (*IMPORTS, "package"):
                links += [Link(written, target) for target in self._targets_of_string(written)]
        yield from links
        in_use = {link.written.span for link in links}
        for place, found in enumerate(self._lookup.statements):
            written = self._imports[place]
            if found and written.detail.form != "package":
                is_used = written.span in in_use
                for target in self._targets_of_import(place, found, is_used=is_used):
                    yield Link(written, target, is_import=True)

    def _targets_of_import(self, place: int, found: Found, *, is_used: bool) -> list[Target]:
        written = self._imports[place]
        name = found.name
        if name.startswith("$"):
            return self._targets_of_magic(name)
        shown_as = name if written.detail.form == "import" else f"{name}.*"
        meanings = self._catalogue.spelled_out(self._path, name)
        if name in self._catalogue.declared.namespaces and not meanings:
            return self._targets_of_package(written, name, shown_as, is_used=is_used)
        if meanings and not self._starts_outside_packages(found):
            return self._catalogue.targets(self._used_among(meanings, place), shown_as)
        inherited = self._inherited(name, written, or_unknown=True)
        if inherited:
            return inherited
        if found.is_as_written and not self._starts_at_root(written, name):
            return []
        return [self._catalogue.missing(self._path, name, shown_as)]

    def _starts_outside_packages(self, found: Found) -> bool:
        """Whether it starts with a type of a file that names no package, which is out of sight."""
        root = first_word(found.name)
        return found.is_as_written and root[:1].isupper() and not self._packages.is_package(root)

    def _targets_of_package(
        self, written: _Import, package: str, shown_as: str, *, is_used: bool
    ) -> list[Target]:
        """The names that are used say which of its files. Givens and implicits have no names."""
        files = []
        if written.detail.form == "given":
            files = self._packages.givens_of(self._path, package, written.detail.words)
        elif written.detail.form == "wildcard" and not is_used:
            files = self._packages.open_objects_of(self._path, package)
            if not files:
                objects = self._packages.objects_of(self._path, package)
                givens = self._packages.givens_of(self._path, package)
                files = [file for file in objects if file in givens]
        if files or is_used or self._catalogue.is_own_package(self._path, package):
            return [Target("file", file) for file in files]
        missing = self._catalogue.missing(self._path, package, shown_as)
        return [missing] if missing.kind == "external" else []

    def _used_among(self, meanings: list[Meaning], place: int) -> list[Meaning]:
        """A type and a term may have one name and two files, of which the code may use one."""
        used = []
        for written in self._uses.get(place, ()):
            used += self._overloads.likeliest(meanings, use_of(written), ())
        return used or meanings

    def _starts_at_root(self, written: _Import, name: str) -> bool:
        """False where the first word may be a member of a library's class, as `context` is."""
        root = first_word(name)
        if not root[:1].islower() or root == "quotes":  # the latter is a macro's context
            return False
        if self._packages.is_root(root):
            return True
        opened = [package for _, package in self._lookup.opened_at(written, root)]
        return not written.detail.receivers and None not in opened

    def _links_of_name(self, written: _Import) -> list[_Link]:
        if "." not in written.name and written.detail.via != NOWHERE:
            return []  # its import is the link
        found = self._lookup.find(written)
        if found is None or (found.is_as_written and "." not in written.name):
            return []
        cited = found.cited or written
        if found.is_as_written:
            if not self._starts_at_root(written, found.name):
                return []
            is_root = self._packages.is_root(first_word(found.name))
            targets = self._targets_in_code(written, found.name)
            targets = targets or self._catalogue.outside(self._path, found.name, is_root=is_root)
            return [Link(written, target) for target in targets]
        if cited.detail.form == "import" and not self._names_a_package(cited):
            return []
        targets = self._targets_in_code(written, found.name)
        if not targets and written.name.startswith("_root_."):
            targets = self._catalogue.outside(self._path, found.name, is_root=True)
        return [Link(cited, target) for target in targets]

    def _names_a_package(self, imported: _Import) -> bool:
        found = self._lookup.find(imported)
        return found is not None and found.name in self._catalogue.declared.namespaces

    def _targets_in_code(self, written: _Import, name: str) -> list[Target]:
        for prefix in reversed(prefixes(name)):
            if prefix in self._catalogue.declared.namespaces:
                continue
            if "." not in prefix and prefix != first_word(name_in(written)):
                break
            meanings = self._catalogue.spelled_out(self._path, prefix)
            meanings = [each for each in meanings if not is_extension(each)]
            if meanings:
                meanings = self._overloads.likeliest(meanings, use_of(written), ())
                return self._catalogue.targets(meanings, prefix)
            return self._inherited(prefix, written, or_unknown=False)
        return []

    def _inherited(self, name: str, written: _Import, *, or_unknown: bool) -> list[Target]:
        """The package object from whose bases a package has a name."""
        namespaces = self._catalogue.declared.namespaces
        package = next(filter(namespaces.__contains__, prefixes(name)), "")
        word = first_word(name.removeprefix(f"{package}."))
        files = self._packages.objects_with(self._path, package, word, use_of(written))
        if not files and or_unknown:
            files = self._packages.objects_beyond_sight(self._path, package)
        return [Target("file", file) for file in files]

    def _links_of_member(self, written: _Import) -> list[_Link]:
        """An extension method, or one of an implicit class, at the top level of an open package."""
        word = plain_name(written.name)
        if written.detail.via != NOWHERE or not self._catalogue.has_word(word):
            return []
        use = use_of(written)
        for opener, package in self._lookup.opened_at(written, word):
            meanings = self._catalogue.in_sight(self._path, qualified(package or "", word))
            meant = self._overloads.certain(meanings, word, use, ())
            if package is not None and meant:
                cited = opener if opener.detail.form == "wildcard" else written
                guess = self._overloads.guess_behind(meant, word, use)
                targets = self._catalogue.targets([meant], meant.declaration.name)
                return [Link(cited, target, guess=guess) for target in targets]
        return []

    def _targets_of_string(self, written: _Import) -> list[Target]:
        if written.detail.form == "script":
            return [target_at(self._codebase, beside(self._path, written.name), written.name)]
        return self._catalogue.qualified_in_code(self._path, written.name, is_type=True)

    def _targets_of_magic(self, name: str) -> list[Target]:
        """Ammonite's `$file.a.b` is the script `a/b.sc`, and its `$ivy` names a library."""
        kind, _, rest = name.partition(".")
        if kind in ("$ivy", "$cp", "$plugin"):
            return [Target("external", rest)]
        if kind not in ("$file", "$exec"):
            return []
        stem = beside(self._path, rest.replace(".", "/").replace("^", ".."))
        found = first_file(self._codebase, [f"{stem}.sc", f"{stem}.mill"])
        return [found or Target("unresolved", name, f"{stem}.sc")]

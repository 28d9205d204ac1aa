"""What the first word of a name means in one Scala file, by the imports and packages around it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from archline.checker.languages.api import WrittenImport
from archline.checker.languages.jvm.kinds import OF_OBJECT
from archline.checker.languages.jvm.overloads import ANY_ARGUMENTS, Use, is_extension
from archline.checker.languages.jvm.spelling import plain_name
from archline.checker.languages.scala.packages import Packages
from archline.checker.languages.scala.standard import with_implied_package
from archline.checker.languages.scala.usage import IN_THE_FILE, NOWHERE, Usage
from archline.checker.languages.support.names.dotted_names import first_word, last_word, qualified

_Import = WrittenImport[Usage]
_ROOT = "_root_."


class Found(NamedTuple):
    name: str  # fully qualified
    cited: _Import | None = None  # the import that makes it visible, if any does
    is_as_written: bool = False  # nothing around has its first word, which is then a root package


class Lookup:
    def __init__(self, packages: Packages, path: str, imports: Sequence[_Import]) -> None:
        self._packages = packages
        self._catalogue = packages.catalogue
        self._overloads = packages.overloads
        self._path = path
        self._imports = imports
        # What each statement stands for. One refers only to those before it.
        self.statements: list[Found | None] = []
        for written in imports:
            if written.detail.form == "package":
                self.statements.append(Found(name_in(written)))
            elif written.detail.form in ("import", "wildcard", "given"):
                self.statements.append(self.find(written))

    def find(self, written: _Import) -> Found | None:
        """The full name, or None for a member of something that is known by another name."""
        name = name_in(written)
        usage = written.detail
        if name.startswith(_ROOT) or name == "_root_":
            return Found(name.removeprefix(_ROOT))
        head, dot, rest = name.partition(".")
        if usage.via == IN_THE_FILE or not head:
            return None
        if usage.via != NOWHERE:
            imported = self.statements[usage.via]
            if imported is None:
                return None
            return Found(imported.name + dot + rest, self._imports[usage.via])
        use = use_of(written)
        is_a_member = self._overloads.is_a_member(head)
        if is_a_member and self._overloads.is_member(head, use):
            return None
        if is_a_member or self._packages.has_word(head):
            for opener, package in self.opened_at(written, head):
                if package is None or not self._packages.is_package(package):
                    if self._overloads.is_member(head, use._replace(receivers=_owners(opener))):
                        return None
                elif self._has(package, name, use, opener):
                    cited = opener if opener.detail.form == "wildcard" else None
                    return Found(qualified(package, name), cited)
        opened = (package for _, package in self.opened_at(written, head) if package)
        return Found(with_implied_package(name, opened), is_as_written=True)

    def opened_at(self, written: _Import, word: str) -> Iterator[tuple[_Import, str | None]]:
        """The wildcards and package clauses that may give a word, the innermost first."""
        place = written.detail.opened
        in_a_package = False
        while place != NOWHERE:
            opener = self._imports[place]
            found = self.statements[place]
            in_a_package = in_a_package or opener.detail.form == "package"
            if word not in opener.detail.words.split():
                yield opener, found.name if found else None
            place = opener.detail.opened
        if not in_a_package:
            yield written._replace(detail=Usage("package")), ""

    def _has(self, package: str, name: str, use: Use, opener: _Import) -> bool:
        """Whether a package has the first word of a name."""
        head = first_word(name)
        full_name = qualified(package, head)
        meanings = self._catalogue.in_sight(self._path, full_name)
        if not meanings and opener.detail.form == "wildcard":
            meanings = self._catalogue.by_wildcard(self._path, full_name)
        if any(not is_extension(each) for each in self._overloads.fitting(meanings, use)):
            return True
        if use.form != "type" and package and self._packages.is_seen(self._path, full_name):
            return True
        return bool(self._packages.objects_with(self._path, package, head, use))


def name_in(written: _Import) -> str:
    """The name with all that stands before its braces, and without a wildcard."""
    name = plain_name(qualified(written.detail.prefix, written.name))
    if written.detail.form in ("wildcard", "given"):
        return name.rpartition(".")[0]
    return name


def use_of(written: _Import) -> Use:
    usage = written.detail
    form = usage.form if usage.form in ("type", "member") else "expression"
    return Use(form, usage.receivers.split(), ANY_ARGUMENTS)


def _owners(wildcard: _Import) -> list[str]:
    """The last words of the types whose members a wildcard may bring in."""
    words = [last_word(name_in(wildcard))]
    if wildcard.detail.via == IN_THE_FILE and "." not in name_in(wildcard):
        words = wildcard.detail.receivers.split()
    return [*words, *(word + OF_OBJECT for word in words)]

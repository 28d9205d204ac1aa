"""Where a Kotlin import, or a name in code, leads."""

from collections.abc import Iterator

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.jvm.catalogue import Catalogue, Meaning
from archline.checker.languages.jvm.kinds import TYPE_KINDS
from archline.checker.languages.jvm.links import Link, LinkResolver
from archline.checker.languages.jvm.overloads import NOT_CALLED, Overloads, Use
from archline.checker.languages.jvm.spelling import plain_name
from archline.checker.languages.kotlin.usage import Usage
from archline.checker.languages.support.names.declared_names import INNER_TYPE, Declaration
from archline.checker.languages.support.names.dotted_names import (
    first_word,
    last_word,
    prefixes,
    qualified,
)

_Import = WrittenImport[Usage]


class Resolver(LinkResolver[Usage]):
    def links(self, path: str) -> Iterator[Link[Usage]]:
        return _File(self.codebase, self.catalogue, self.overloads, path).links()

    def companions(self, path: str) -> list[str]:
        """An `expect` declaration is in use with each `actual` one, and the other way round."""
        return self.catalogue.counterparts(path)


class _File:
    def __init__(
        self,
        codebase: Codebase[Usage, Declaration],
        catalogue: Catalogue,
        overloads: Overloads,
        path: str,
    ) -> None:
        self._catalogue = catalogue
        self._overloads = overloads
        self._path = path
        parsed = codebase.parsed(path)
        self._package = parsed.declarations[0].name
        self._private_types = {each.name for each in parsed.declarations if each.kind == INNER_TYPE}
        self._imports = [each for each in parsed.imports if each.detail.form == "import"]
        self._in_code = [each for each in parsed.imports if each.detail.form != "import"]
        self._imported = {_word_given_by(each) for each in self._imports}
        self._wildcards: dict[str, _Import] = {}  # by package
        for written in self._imports:
            if written.name.endswith(".*"):
                self._wildcards.setdefault(plain_name(written.name).removesuffix(".*"), written)

    def links(self) -> Iterator[Link[Usage]]:
        for written in self._imports:
            for target in self._targets_of_import(written):
                yield Link(written, target, is_import=True)
        for written in self._in_code:
            yield from self._links_of_name(written)

    def _targets_of_import(self, written: _Import) -> list[Target]:
        shown_as = plain_name(written.name)
        name = shown_as.removesuffix(".*")
        if name != shown_as and self._catalogue.is_own_package(self._path, name):
            return []  # the names that are used say which of its files
        if not self._private_types.isdisjoint(prefixes(name)):
            return []
        meanings = self._catalogue.spelled_out(self._path, name)
        if not meanings:
            return [self._catalogue.missing(self._path, name, shown_as)]
        if len(meanings) > 1:
            meanings = self._used_among(meanings, _word_given_by(written))
        return self._catalogue.targets(meanings, shown_as)

    def _used_among(self, meanings: list[Meaning], word: str) -> list[Meaning]:
        """An import brings in all the overloads of a name, of which the code may rule some out."""
        used = []
        for written in self._by_first_word.get(word, ()):
            used += self._overloads.likeliest(meanings, _use_of(written), self._words)
        types = [meaning for meaning in meanings if meaning.declaration.kind in TYPE_KINDS]
        return used or types or meanings

    def _links_of_name(self, written: _Import) -> list[Link[Usage]]:
        name = plain_name(written.name)
        head = first_word(name)
        form = written.detail.form
        if form != "string":
            if head in self._imported:
                return []
            links = self._links_of_word(written, head)
            if links is not None:
                return links
        if head == name or (form != "string" and self._overloads.is_member(head, _use_of(written))):
            return []
        targets = self._catalogue.qualified_in_code(self._path, name, is_type=form != "expression")
        return [Link(written, target) for target in targets]

    def _links_of_word(self, written: _Import, word: str) -> list[Link[Usage]] | None:
        """What a word means in the file's package, or else by a wildcard. None if nothing."""
        if not self._catalogue.has_word(word):
            return None
        use = _use_of(written)
        if "." in written.name and use.form == "type":
            return None  # a type that starts in lower case and goes on starts with a package
        meanings = self._catalogue.in_sight(self._path, qualified(self._package, word))
        cited = dict.fromkeys((meaning.files for meaning in meanings), written)
        if not self._overloads.fitting(meanings, use) or use.form == "member":
            for package, wildcard in self._wildcards.items():
                for meaning in self._catalogue.by_wildcard(self._path, f"{package}.{word}"):
                    if package != self._package:
                        meanings = [*meanings, meaning]
                        cited.setdefault(meaning.files, wildcard)
        if not self._overloads.fitting(meanings, use):
            return None
        meant = self._overloads.certain(meanings, word, use, self._words)
        if not meant or self._is_from_a_type(word):
            return []
        targets = self._catalogue.targets([meant], meant.declaration.name)
        guess = self._overloads.guess_behind(meant, word, use)
        return [Link(cited[meant.files], target, guess=guess) for target in targets]

    def _is_from_a_type(self, word: str) -> bool:
        """Whether a wildcard such as `import a.Tide.*` has the word, which is no package's then."""
        if self._catalogue.in_sight(self._path, qualified(self._package, word)):
            return False
        types = filter(self._catalogue.declared.type_in, self._wildcards)
        return any(self._overloads.has_member(last_word(name), word) for name in types)

    @cached_property
    def _by_first_word(self) -> dict[str, list[_Import]]:
        uses: dict[str, list[_Import]] = {}
        for written in self._in_code:
            uses.setdefault(first_word(plain_name(written.name)), []).append(written)
        return uses

    @cached_property
    def _words(self) -> set[str]:
        """The words that the file has, which tell what types it deals with."""
        words = set(self._by_first_word)
        for written in self._imports:
            words.update(written.name.split("."))
        for written in self._in_code:
            words.update(written.detail.receivers.split())
        return words


def _word_given_by(written: _Import) -> str:
    return written.detail.alias or last_word(plain_name(written.name))


def _use_of(written: _Import) -> Use:
    usage = written.detail
    arguments = NOT_CALLED if "." in written.name else usage.arguments
    return Use(usage.form, usage.receivers.split(), arguments)

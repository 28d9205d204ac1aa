"""The names that one file spells with their packages."""

from collections.abc import Iterator

from archline.canonical.base.wording import quote
from archline.checker.languages.support.names.dotted_names import first_word, last_word
from archline.checker.refactor.moving.move import CannotMove, Edit
from archline.checker.refactor.moving.rewriters.jvm.plan import Owner, Plan
from archline.checker.refactor.moving.rewriters.shared.dotted import Dotted, dotted_names_in
from archline.checker.refactor.moving.rewriters.shared.reading import refusal_at


class FullNames:
    def __init__(self, plan: Plan, path: str) -> None:
        self._plan = plan
        self._path = path
        self._source = plan.source(path)

    def owners_in(self, name: Dotted) -> tuple[int, list[Owner]]:
        """What a full name is or lies inside, and the number of words that name it."""
        for count in range(1, len(name.words) + 1):
            owners = self._plan.meant(self._path, ".".join(name.words[:count]))
            if count < len(name.words) and not self._may_have_members(name, count):
                owners = [each for each in owners if each.is_type and count > 1]
            if owners:
                return count, owners
        return 0, []

    def new_names(self, owners: list[Owner], offset: int) -> list[str]:
        """Only the overloads of a function may come to have several."""
        types = [owner for owner in owners if owner.is_type]
        if len({self._plan.new_name(owner) for owner in types}) > 1:
            files = " and ".join(owner.path for owner in types)
            raise self._refusal(offset, f"{quote(types[0].word)} is declared in {files}")
        return sorted({self._plan.new_name(owner) for owner in owners})

    def refuse_if_unnamed(self, name: str, offset: int) -> None:
        if "." not in name and self._source.is_java:
            cause = f"{quote(name)} would be in the default package, which Java cannot import from"
            raise self._refusal(offset, cause)

    def edits(self, heads: set[str]) -> Iterator[Edit]:
        """Those in code. `heads` has the first words of names that are no variables."""
        names = [each for each in self._source.names if each.words[0] in heads]
        for written in self._plan.move.before.parsed(self._path).imports:
            if written.detail.form == "string":
                names += dotted_names_in(self._source.text, *written.span)
        for name in names:
            count, owners = self.owners_in(name)
            if name.is_member or count < 2:
                continue
            span = name.start_of(count)
            new_names = self.new_names(owners, span.start)
            if new_names != [".".join(name.words[:count])]:
                self._refuse_if_unspellable(name, new_names)
                yield Edit(self._path, span, self._source.spelled(new_names[0]))

    def _may_have_members(self, name: Dotted, count: int) -> bool:
        """False for the start of a package, though a property or a function has that name too."""
        start = ".".join(name.words[:count])
        return count > 1 and start not in self._plan.before.declared.namespaces

    def _refuse_if_unspellable(self, name: Dotted, new_names: list[str]) -> None:
        offset = name.spans[0].start
        [new_name, *others] = new_names
        if others:
            cause = f"the overloads of {quote(last_word(new_name))} would be in two packages"
            raise self._refusal(offset, cause)
        if self._plan.new_package(self._path):
            self.refuse_if_unnamed(new_name, offset)
        head = first_word(new_name)
        if head != name.words[0] and any(each.words == [head] for each in self._source.names):
            cause = f"a variable may hide the package in {quote(new_name)}; import that name"
            raise self._refusal(offset, cause)

    def _refusal(self, offset: int, cause: str) -> CannotMove:
        return refusal_at(self._plan.move, self._path, offset, cause)

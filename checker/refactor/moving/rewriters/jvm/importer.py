"""The edits that make each name in one file mean what it meant."""

from collections.abc import Iterator

from archline.canonical.base.cached import cached_property
from archline.canonical.base.wording import quote
from archline.checker.files.paths import beside
from archline.checker.languages.support.names.dotted_names import last_word, qualified
from archline.checker.refactor.moving.move import Edit, Vouched
from archline.checker.refactor.moving.rewriters.jvm.full_names import FullNames
from archline.checker.refactor.moving.rewriters.jvm.generated import android_classes, keep_generated
from archline.checker.refactor.moving.rewriters.jvm.import_list import ImportList
from archline.checker.refactor.moving.rewriters.jvm.plan import Owner, Plan
from archline.checker.refactor.moving.rewriters.jvm.source import Import
from archline.checker.refactor.moving.rewriters.jvm.uses import Use, may_mean, uses_in
from archline.checker.refactor.moving.rewriters.shared.reading import refusal_at


class Importer:
    def __init__(self, plan: Plan, path: str) -> None:
        self._plan = plan
        self._path = path
        self._source = plan.source(path)
        self._package = plan.packages[path]
        self._new_package = plan.new_package(path)
        self._list = ImportList(self._source, self._new_package)
        self._names = FullNames(plan, path)
        self._wildcards: list[str] = []
        self._new_wildcards: list[str] = []
        self._vouched: set[str] = set()

    def changes(self) -> Iterator[Edit | Vouched]:
        for each in self._source.imports:
            count, owners = self._names.owners_in(each.name)
            if owners:
                self._follow_import(each, count, owners)
            elif each.is_wildcard:
                self._follow_wildcard(each)
        for use in self._uses:
            self._keep_meaning(use)
        keep_generated(self._plan, self._path, self._uses)
        if self._new_package != self._package:
            self._import_android_classes()
        yield from self._names.edits({use.word for use in self._uses})
        yield from self._list.edits(self._package)
        for path in sorted(self._vouched):
            yield Vouched(self._path, path)

    @cached_property
    def _uses(self) -> list[Use]:
        return list(uses_in(self._plan, self._path))

    def _follow_import(self, written: Import, count: int, owners: list[Owner]) -> None:
        old_name = ".".join(written.name.words[:count])
        names = self._names.new_names(owners, written.statement.start)
        if names == [old_name]:
            return
        self._vouched.update(owner.path for owner in owners)
        is_plain = count == len(written.name.words) and not written.is_wildcard
        is_of_own_package = names == [qualified(self._new_package, written.word)]
        if is_plain and is_of_own_package and not self._has_namesake(written):
            self._list.remove(written)
            return
        first, *others = sorted(names, key=lambda name: name != old_name)
        self._names.refuse_if_unnamed(first, written.statement.start)
        self._list.respell(written, count, first)
        for name in others:
            self._list.add(name, written.alias)

    def _has_namesake(self, written: Import) -> bool:
        """In Kotlin, an import of the same word would come before the file's own package."""
        return sum(each.word == written.word for each in self._source.imports) > 1

    def _follow_wildcard(self, written: Import) -> None:
        """It follows once the file sees nothing of its package, as Java would refuse it then."""
        package = written.full_name
        self._wildcards.append(package)
        new_packages = self._plan.successors(self._path, package)
        if not new_packages or package in new_packages:
            self._new_wildcards.append(package)
            return
        new_package = min(new_packages)
        if new_package in ("", self._new_package):
            self._list.remove(written)
        else:
            self._list.respell(written, len(written.name.words), new_package)
            self._new_wildcards.append(new_package)

    def _keep_meaning(self, use: Use) -> None:
        """The file's own package comes before its wildcards."""
        plan = self._plan
        own = self._fitting(use, plan.meant(self._path, qualified(self._package, use.word)))
        meant = own + self._by_wildcards(use, own)
        after = plan.meant_after(self._path, qualified(self._new_package, use.word))
        new_own = self._fitting(use, after)
        found = list(new_own)
        if not any(owner.is_type for owner in new_own):
            for package in dict.fromkeys(self._new_wildcards):
                found += self._fitting(use, plan.meant_after(self._path, f"{package}.{use.word}"))
        if set(found) == set(meant) and set(own) <= set(new_own):
            return
        if not meant:
            self._refuse_if_captured(use, found)
        elif not self._source.is_java or any(self._is_in_use(owner) for owner in meant):
            self._import(use, meant)

    def _by_wildcards(self, use: Use, own: list[Owner]) -> list[Owner]:
        owners: list[Owner] = []
        if not any(owner.is_type for owner in own):
            for package in self._wildcards:
                owners += self._fitting(use, self._plan.meant(self._path, f"{package}.{use.word}"))
        return owners

    def _fitting(self, use: Use, owners: list[Owner]) -> list[Owner]:
        """An import of a type hides all others of its name."""
        fitting = []
        for owner in owners:
            if owner.is_type and use.word in self._imported_words:
                continue
            if may_mean(self._plan, use, owner) and self._may_use(owner):
                fitting.append(owner)
        return fitting

    def _may_use(self, owner: Owner) -> bool:
        index = self._plan.before
        if index.declared.is_public(owner.declaration.name, owner.path):
            return True
        if owner.path.endswith(".java"):
            package = self._plan.new_package(owner.path)
            return self._plan.packages[owner.path] == self._package or package == self._new_package
        return self._source.is_java or index.builds.of(owner.path) == index.builds.of(self._path)

    @cached_property
    def _imported_words(self) -> set[str]:
        imports = [each for each in self._source.imports if not each.is_wildcard]
        return {each.word for each in imports if not each.is_static or each.word[0].isupper()}

    def _is_in_use(self, owner: Owner) -> bool:
        """False where the reader has found that the name means an inherited member."""
        return owner.path == self._path or owner.path in self._plan.used_by(self._path)

    def _import(self, use: Use, owners: list[Owner]) -> None:
        """Overloads are all imported, as one that is would otherwise hide one that is not."""
        names = self._names.new_names(owners, use.offset)
        self._vouched.update(owner.path for owner in owners)
        if names == [qualified(self._new_package, use.word)]:
            return
        for name in names:
            self._names.refuse_if_unnamed(name, use.offset)
            self._list.add(name)

    def _import_android_classes(self) -> None:
        """The scan knows such a class by its name, or by the place where it would be."""
        for name in android_classes(self._plan, self._path, self._uses):
            self._list.add(name)
            self._vouched.update([name, beside(self._path, last_word(name))])

    def _refuse_if_captured(self, use: Use, found: list[Owner]) -> None:
        for owner in found:
            if owner.is_type:
                cause = f"{quote(use.word)} would come to mean the type in {owner.path}"
                raise refusal_at(self._plan.move, self._path, use.offset, cause)

"""Where the paths of a script lead."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import Target
from archline.checker.languages.support.citing import WholeFileResolver
from archline.checker.languages.support.scripts.folding import (
    HERE,
    STARTED,
    is_plain,
    leading_variable,
)
from archline.checker.languages.support.scripts.loading import Loading, OuterVariables
from archline.checker.languages.support.scripts.locating import (
    Locator,
    Spellings,
    as_written,
    has_wildcard,
)
from archline.checker.languages.support.scripts.references import Reference, ScriptImport, Scripts


class ScriptResolver(WholeFileResolver[Reference]):
    suffixes: ClassVar[tuple[str, ...]]  # a missing file with any other may be a built program
    ignores_case: ClassVar[bool] = False

    def __init__(self, codebase: Scripts) -> None:
        self.codebase = codebase
        self.locator = Locator(codebase, ignores_case=self.ignores_case)

    def links(self, path: str) -> Iterator[tuple[ScriptImport, Target]]:
        for written in self.codebase.parsed(path).imports:
            for target in self.targets(path, written):
                yield written, target

    def spellings(self, reference: Reference) -> Spellings:
        return as_written

    def targets(self, script: str, written: ScriptImport) -> list[Target]:
        reference = written.detail
        found = self._from_started_scripts(script, reference)
        if not found:
            found = self.own_targets(script, reference, reference.paths)
        if not found:
            found = self._by_other_scripts(script, reference)
        if _are_files(found):
            return found
        return self._by_hints(script, reference) or found or self._missing(script, written)

    def own_targets(self, script: str, reference: Reference, paths: Sequence[str]) -> list[Target]:
        """What the paths lead to with no help from another script."""
        found = []
        for path in paths:
            for target in self.locator.targets(script, path, self.spellings(reference)):
                if target.kind == "file":
                    is_meant = not has_wildcard(path) or self._may_match(script, target.name)
                else:
                    is_script = target.name.lower().endswith(self.suffixes)
                    is_meant = is_script and not has_wildcard(path)
                if is_meant:
                    found.append(target)
        return found

    def _may_match(self, script: str, file: str) -> bool:
        """A glob outside the tests is not meant for the tests that lie among the code."""
        return self.codebase.is_test(script) or not self.codebase.is_test(file)

    @cached_property
    def scripts(self) -> Sequence[str]:
        """All that may load others, or set their variables."""
        return self.codebase.paths

    @cached_property
    def loading(self) -> Loading:
        return Loading(self.codebase, self._loads, self.scripts)

    @cached_property
    def _variables(self) -> OuterVariables:
        return OuterVariables(self.codebase, self.loading, self.scripts)

    @cached_property
    def _is_script(self) -> set[str]:
        return set(self.scripts)

    def _loads(self, script: str) -> list[str]:
        loaded = []
        for written in self.codebase.parsed(script).imports:
            reference = written.detail
            if reference.how in ("load", "module"):
                found = self.own_targets(script, reference, reference.paths)
                for target in found or self._by_hints(script, reference):
                    if target.kind == "file" and target.name in self._is_script:
                        loaded.append(target.name)
        return loaded

    def _from_started_scripts(self, script: str, reference: Reference) -> list[Target]:
        """In a script that is loaded, `$0` is the one at the start of the chain of loaders."""
        found = []
        if all(path.startswith(STARTED) for path in reference.paths):
            for loader in sorted(self.loading.loaders_of(script)):
                if not self.loading.loaders_of(loader):
                    found += self.own_targets(loader, reference, reference.paths)
        return found

    def _by_other_scripts(self, script: str, reference: Reference) -> list[Target]:
        found = []
        for path in reference.paths:
            if path.startswith(STARTED):
                for loader in sorted(self.loading.loaders_of(script)):
                    found += self.own_targets(loader, reference, [path])
            elif self._may_be_inherited(script, reference, path):
                filled = self._variables.filled_in(script, path)
                found += self.own_targets(script, reference, [filled])
        return found

    def _may_be_inherited(self, script: str, reference: Reference, path: str) -> bool:
        name, rest = leading_variable(path)
        if not name or _is_on_the_machine(path):
            return False
        # A command such as `$PYTHON` is common, and no cause to read every other script.
        return bool(rest or reference.how != "run" or self.loading.directly_loaded_by(script))

    def _by_hints(self, script: str, reference: Reference) -> list[Target]:
        for hint in reference.hints:
            found = self.own_targets(script, reference, [hint])
            if _are_files(found):
                return found
        return []

    def _missing(self, script: str, written: ScriptImport) -> list[Target]:
        reference = written.detail
        if reference.how != "run" and all(map(_is_on_the_machine, reference.paths)):
            if all(map(is_plain, reference.paths)):
                return [Target("external", path) for path in reference.paths]
            return [Target("external", written.name)]
        if reference.is_optional:
            return []
        missing = []
        for path in reference.paths:
            if path.startswith(STARTED) and self.loading.is_loaded(script):
                return []
            expected = self.locator.expected_at(script, path.replace(STARTED, HERE))
            if expected is None or not expected.lower().endswith(self.suffixes):
                return []
            missing.append(Target("unresolved", written.name, expected))
        return missing


def _are_files(targets: Sequence[Target]) -> bool:
    return any(target.kind == "file" for target in targets)


def _is_on_the_machine(path: str) -> bool:
    """Whether it starts at the root of a file system, or in the user's home."""
    name, _ = leading_variable(path)
    if name:
        return name.upper() in ("HOME", "USERPROFILE") or name.startswith("XDG_")
    return path.startswith(("/", "~")) or path[1:3] == ":/"

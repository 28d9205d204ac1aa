"""One rule of a config, as it is read, and what its translation comes to."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from archline.checker.peers.dependency_cruiser.captures import Case, cases_of, placeholders_in
from archline.checker.peers.dependency_cruiser.dependency_types import TYPE_KEYS, filters_for
from archline.checker.peers.dependency_cruiser.options import Options
from archline.checker.peers.dependency_cruiser.patterns import Pattern
from archline.checker.peers.dependency_cruiser.targets import Imports, Paths, Targets
from archline.checker.peers.dependency_cruiser.values import (
    Table,
    Untranslatable,
    object_with,
    require_known,
)
from archline.checker.peers.rule_parts import Selector

PATH_KEYS = ("path", "pathNot")
VIA_KEYS = ("via", "viaNot", "viaOnly", "viaSomeNot")

_EXOTIC = "a call of another function than `require` is not taken for an import"
_LICENCES = "the licences of packages are not judged"
_UNSAYABLE = {
    "ancestor": "whether a file lies in a folder above its importer is not judged",
    "exoticRequire": _EXOTIC,
    "exoticRequireNot": _EXOTIC,
    "exoticallyRequired": _EXOTIC,
    "license": _LICENCES,
    "licenseNot": _LICENCES,
    "moreThanOneDependencyType": "how package.json lists a package is not judged",
    "moreUnstable": "instability is not measured",
}
_RULE_KEYS = ("name", "comment", "severity", "scope", "from", "to", "module")
_TO_KEYS = (*PATH_KEYS, *TYPE_KEYS, *VIA_KEYS, *_UNSAYABLE, "circular", "reachable")


@dataclass
class Outcome:
    """`rules` lack what all those of one original share, such as the id."""

    rules: list[dict[str, Any]] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)  # what they let through, unlike the original
    notes: list[str] = field(default_factory=list)

    def imports_of(self, targets: Targets) -> list[Imports]:
        """The targets' imports. What differs from the original is recorded."""
        self.gaps += targets.answer.gaps
        self.notes += targets.answer.notes
        return targets.imports()


class Rule:
    """`subject` is the key that chooses the importers: `from`, or `module`."""

    def __init__(self, written: Table, options: Options, subject: str = "from") -> None:
        require_known({key: value for key, value in written.items() if key != "comment"})
        object_with(_RULE_KEYS, written, "the rule")
        self.options = options
        self.is_for_folders = written.get("scope") == "folder"
        self.origin = object_with((*PATH_KEYS, "orphan"), written.get(subject), f"`{subject}`")
        self.module = written.get("module")
        if subject == "from" and self.module:
            self.to = {}
        else:
            self.to = object_with(_TO_KEYS, written.get("to"), "`to`")
        self.from_paths = Paths.of(self.origin, placeholders=False)
        self.to_paths = Paths.of(self.to, placeholders=True)

    @property
    def seen(self) -> dict[str, str]:
        """The filters that leave the imports which dependency-cruiser sees at all."""
        return filters_for(self.options.forms)[0]

    def require_sayable(self) -> None:
        for key, cause in _UNSAYABLE.items():
            # `exoticallyRequired: false` is true of every import that archline sees.
            if key in self.to and (key, self.to[key]) != ("exoticallyRequired", False):
                raise Untranslatable(cause)

    def cases(self, more: Iterable[Pattern | None] = ()) -> list[Case]:
        """`more` are the rule's other patterns that may have placeholders."""
        return cases_of(self.from_paths.path, placeholders_in([*self.to_paths, *more]))

    def sources(self, case: Case) -> list[Selector]:
        spared = (self.from_paths.path_not or ()) + case.earlier
        return Paths(case.path, spared).files(self.options)

    def targets(self, case: Case, *, forbids: bool, only_files: bool = False) -> Targets:
        paths = self.to_paths.in_case(case)
        return Targets(self.to, paths, self.options, forbids=forbids, only_files=only_files)

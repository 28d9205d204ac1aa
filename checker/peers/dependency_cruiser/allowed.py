"""The list `allowed`, as one rule that denies everything, with an exception for each entry."""

from typing import Any

from archline.checker.peers.dependency_cruiser.dependency_types import filters_for
from archline.checker.peers.dependency_cruiser.options import Options
from archline.checker.peers.dependency_cruiser.rule import VIA_KEYS, Outcome, Rule
from archline.checker.peers.dependency_cruiser.selectors import ANY_FILE
from archline.checker.peers.dependency_cruiser.targets import Paths, Targets
from archline.checker.peers.dependency_cruiser.values import Table, Untranslatable


def allowed(entries: list[Table], options: Options) -> Outcome:
    outcome = Outcome()
    exceptions = []
    has_entries_for_imports = False
    for entry in entries:
        try:
            rule = Rule(entry, options)
            if "orphan" in rule.origin or "reachable" in rule.to:
                outcome.gaps.append(f"the entry at {entry.place} is about files, not imports")
                continue
            has_entries_for_imports = True
            exceptions += _exceptions(entry, rule, outcome)
        except Untranslatable as error:
            # Without one entry, the rest would refuse what it allows.
            raise Untranslatable(f"in the entry at {entry.place}, {error}") from None
    if has_entries_for_imports:
        seen = filters_for(options.forms)[0]
        everything = Targets({}, Paths(None, None), options, forbids=True).imports()[0]
        denial = {"source": [ANY_FILE], "deny": everything.to}
        outcome.rules = [{**denial, **seen, "except": exceptions}]
    return outcome


def _exceptions(entry: Table, rule: Rule, outcome: Outcome) -> list[dict[str, Any]]:
    reason = entry.get("comment")
    if not isinstance(reason, str) or not reason.strip():
        reason = "It is in `allowed`."
    exceptions = []
    for case in rule.cases():
        try:
            rule.require_sayable()
            if rule.to.keys() & {"circular", *VIA_KEYS}:
                raise Untranslatable("an exception cannot depend on a cycle")
            targets = rule.targets(case, forbids=False)
        except Untranslatable as error:
            outcome.gaps.append(f"the entry at {entry.place} goes by its paths alone: {error}")
            targets = Targets({}, rule.to_paths.in_case(case), rule.options, forbids=False)
        sources = rule.sources(case)
        for imports in outcome.imports_of(targets):
            filters = dict(imports.filters.items() - rule.seen.items())
            exception = {"from": sources, "to": imports.to, **dict(sorted(filters.items()))}
            if sources:
                exceptions.append({**exception, "reason": " ".join(reason.split())})
    return exceptions

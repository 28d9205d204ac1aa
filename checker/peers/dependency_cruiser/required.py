"""The rules in `required`."""

from archline.checker.peers.dependency_cruiser.rule import Outcome, Rule
from archline.checker.peers.dependency_cruiser.values import Untranslatable, object_with


def required(rule: Rule) -> Outcome:
    object_with(("path", "reachable"), rule.to, "`to`")
    if rule.to.get("reachable"):
        raise Untranslatable("an import can be required, but not a chain of them")
    outcome = Outcome()
    for case in rule.cases():
        sources = rule.sources(case)
        wanted = []
        for imports in outcome.imports_of(rule.targets(case, forbids=False)):
            if "named" in imports.filters:
                raise Untranslatable("a path can be required, but not an alias for it")
            wanted += imports.to
        if not wanted:
            raise Untranslatable("`to` matches nothing that could be imported")
        outcome.rules.append({"source": sources, "allow": wanted, "require": True, **rule.seen})
    return outcome

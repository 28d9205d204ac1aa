"""The rules in `forbidden`."""

from collections.abc import Iterator
from typing import Any

from archline.checker.peers.dependency_cruiser.captures import placeholders_in
from archline.checker.peers.dependency_cruiser.chosen_files import chosen
from archline.checker.peers.dependency_cruiser.cycles import file_cycles, folder_cycles
from archline.checker.peers.dependency_cruiser.patterns import EVERYTHING, compiled
from archline.checker.peers.dependency_cruiser.rule import PATH_KEYS, VIA_KEYS, Outcome, Rule
from archline.checker.peers.dependency_cruiser.selectors import ANY_FILE, sparing_no_part
from archline.checker.peers.dependency_cruiser.targets import Paths
from archline.checker.peers.dependency_cruiser.values import Untranslatable, object_with
from archline.checker.peers.rule_parts import Selector

_FEWER = "numberOfDependentsLessThan"
_MORE = "numberOfDependentsMoreThan"
_NO_ENTRY = "`from` matches no file in the folders"


def forbidden(rule: Rule) -> Outcome:
    if "orphan" in rule.origin:
        return _orphans(rule)
    if rule.module:
        return _unimported(rule)
    rule.require_sayable()
    if rule.is_for_folders:
        return folder_cycles(rule)
    if "reachable" in rule.to:
        object_with((*PATH_KEYS, "reachable"), rule.to, "`to`")
    if rule.to.get("reachable") is False:
        return _unreachable(rule)
    if rule.to.get("circular"):
        return file_cycles(rule)
    return _denied(rule)


def _denied(rule: Rule) -> Outcome:
    outcome = Outcome()
    if rule.to.keys() & {"circular", *VIA_KEYS}:
        outcome.notes.append("it holds whether or not the import is in a cycle")
    for case in rule.cases():
        sources = rule.sources(case)
        for imports in outcome.imports_of(rule.targets(case, forbids=True)):
            denial = {"source": sources, "deny": sparing_no_part(imports.to, sources)}
            if not rule.to.get("reachable"):
                outcome.rules.append({**denial, **imports.filters})
            elif "named" in imports.filters:
                raise Untranslatable("a chain can end at a path, but not at an alias for it")
            else:
                outcome.rules.append({**denial, "transitive": True, **imports.filters})
    return outcome


def _orphans(rule: Rule) -> Outcome:
    """dependency-cruiser does not look at `to` here."""
    if not rule.origin["orphan"]:
        raise Untranslatable("`orphan: false` refuses every file that is in use")
    sources = rule.from_paths.files(rule.options)
    return Outcome([{"source": sources, "orphans": "deny", **rule.seen}])


def _unimported(rule: Rule) -> Outcome:
    """A file that no other leads to is one with no importer."""
    module = object_with((*PATH_KEYS, _FEWER, _MORE), rule.module, "`module`")
    if _MORE in module or not module.get(_FEWER):
        raise Untranslatable("the number of a file's importers is not judged")
    importers = rule.from_paths.files(rule.options)
    if not rule.options.scans_any(importers):
        return Outcome(gaps=[_NO_ENTRY])
    sources = Paths.of(module, placeholders=False).files(rule.options)
    reached = {"source": sources, "reachableFrom": importers, "entriesToo": True}
    outcome = Outcome([{**reached, **rule.seen}])
    if module[_FEWER] != 1:
        outcome.gaps.append("one importer is enough")
    if importers != [ANY_FILE]:
        outcome.gaps.append("a chain of imports from `from` is enough")
    return outcome


def _unreachable(rule: Rule) -> Outcome:
    outcome = Outcome()
    for entries, wanted in _entries_and_wanted(rule):
        if not rule.options.scans_any(entries):
            continue
        sources = wanted.files(rule.options)
        reached: dict[str, Any] = {"source": sources, "reachableFrom": entries}
        is_one_file = len(entries) == 1 and entries[0].get("path") in rule.options.paths
        if not is_one_file:
            reached["entriesToo"] = True
        outcome.rules.append({**reached, **rule.seen})
    if not outcome.rules:
        outcome.gaps.append(_NO_ENTRY)
    elif placeholders_in(rule.to_paths):
        outcome.gaps.append("only for the files that `from` matches today")
    return outcome


def _entries_and_wanted(rule: Rule) -> Iterator[tuple[list[Selector], Paths]]:
    """The entry points, and what they must reach.

    Only a rule's source can capture, so `$1` takes a rule for each text that it has today.
    """
    if not placeholders_in(rule.to_paths):
        yield rule.from_paths.files(rule.options), rule.to_paths
        return
    entries: dict[Paths, list[Selector]] = {}
    for case in rule.cases():
        expression = compiled(rule.options.matcher.files(case.path or EVERYTHING))
        for path in chosen(rule.sources(case), rule.options.paths):
            found = expression.search(path)
            assert found
            wanted = rule.to_paths.in_case(case).with_texts(found.groupdict())
            entries.setdefault(wanted, []).append({"path": path})
    for wanted, selectors in entries.items():
        yield selectors, wanted

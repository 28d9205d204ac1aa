"""The rules that have `circular: true`."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from archline.checker.peers.dependency_cruiser.captures import Case, placeholders_in
from archline.checker.peers.dependency_cruiser.patterns import (
    ANY_TEXT,
    END,
    Atom,
    Branch,
    Group,
    Item,
    Pattern,
    Placeholder,
    capture_name,
    compiled,
    items_in,
    literal,
    spelt,
    with_items,
)
from archline.checker.peers.dependency_cruiser.rewriting import in_folders
from archline.checker.peers.dependency_cruiser.rule import PATH_KEYS, Outcome, Rule
from archline.checker.peers.dependency_cruiser.selectors import ANY_FILE, file_selectors
from archline.checker.peers.dependency_cruiser.targets import Imports, Paths, Targets
from archline.checker.peers.dependency_cruiser.values import Untranslatable, object_with
from archline.checker.peers.rule_parts import Selector

_FOLDER_ENDS = ("(/|$)", "($|/)", "(?:/|$)", "(?:$|/)")
# An import that leaves no folder, so that only folders can be in a cycle.
_WITHIN_A_FOLDER = {
    "from": [{"regex": "^(?P<folder>(?:.*/)?)[^/]+$"}],
    "to": [{"regex": "^{folder}"}],
    "reason": "It stays in the importer's folder.",
}


class _Via(NamedTuple):
    """`via` or `viaOnly`."""

    conditions: Mapping[str, Any]
    paths: Paths


def file_cycles(rule: Rule) -> Outcome:
    outcome = Outcome()
    some = _via(rule, "via", older_key="viaSomeNot")
    each = _via(rule, "viaOnly", older_key="viaNot")
    for case in rule.cases([*some.paths, *each.paths]):
        steps = _imports(rule, each, case, outcome)
        if len(steps) > 1:
            raise Untranslatable("the imports that `viaOnly` chooses are of several sorts")
        for step in steps:
            outcome.rules += _cycles(rule, case, some, each, step, outcome)
    return outcome


def folder_cycles(rule: Rule) -> Outcome:
    if not rule.to.get("circular"):
        raise Untranslatable("between folders, only cycles are judged")
    note = "a folder is taken with all that is in it, so archline finds more cycles"
    cycles: dict[str, Any] = {
        "source": [{"path": rule.options.working_folder or "."}],
        "acyclic": "siblings",
    }
    spared = _without_captures(rule.to_paths.path_not)
    targets = Paths(rule.to_paths.path, spared)
    gaps = []
    if placeholders_in([targets.path]):
        targets = Paths(None, spared)
        gaps.append("not for a cycle that leaves the folders of `to` and comes back")
    via = {"from": _files_in(rule.from_paths, rule), "to": _files_in(targets, rule)}
    if not all(via.values()):
        return Outcome(gaps=gaps)  # a pattern for packages chooses no folder
    if via != {"from": [ANY_FILE], "to": [ANY_FILE]}:
        cycles["via"] = [via]
    exceptions = [_WITHIN_A_FOLDER, *_within_chosen_folders(rule), *_spared_by_captures(rule)]
    return Outcome([{**cycles, **rule.seen, "except": exceptions}], gaps, [note])


def _within_chosen_folders(rule: Rule) -> Iterator[dict[str, Any]]:
    """For a `from` such as `^src/[^/]+$`, which chooses none of the folders inside its own."""
    path = rule.from_paths.path
    if not path or len(path) > 1 or path[0][-1:] != (END,) or not _has_one_depth(path[0]):
        return
    folders = rule.options.matcher.files(in_folders(path))
    yield {
        "from": [{"regex": f"^(?P<folder>.*?(?:{spelt(folders)}))"}],
        "to": [{"regex": "^{folder}"}],
        "reason": "It stays in a folder that the rule names.",
    }


def _spared_by_captures(rule: Rule) -> Iterator[dict[str, Any]]:
    """The imports that `to` leaves out by means of `$1`, since `via` can have no captures."""
    if not placeholders_in(rule.to_paths):
        return
    for case in rule.cases():
        path, path_not = rule.to_paths.in_case(case)
        spared = tuple(each for each in _with_subfolders(path_not) if placeholders_in([(each,)]))
        targets = file_selectors(rule.options.matcher.files(spared))
        if placeholders_in([path]):
            targets += Paths(None, _in_folders(path)).files(rule.options)
        if targets:
            sources = _files_in(Paths(case.path, None), rule)
            yield {"from": sources, "to": targets, "reason": "The rule's `to` leaves it out."}


def _cycles(
    rule: Rule, case: Case, some: _Via, each: _Via, step: Imports, outcome: Outcome
) -> list[dict[str, Any]]:
    """The rules for one case. Each import of a cycle is one of `step`."""
    sources = rule.sources(case)
    closers = outcome.imports_of(rule.targets(case, forbids=True, only_files=True))
    any_import = [Imports([ANY_FILE], rule.seen)]
    passed = _imports(rule, some, case, outcome)
    if closers and passed != any_import:
        is_exact = closers == any_import and (sources == [ANY_FILE] or _leaves(rule, case, some))
        if is_exact:
            closers = passed
        elif placeholders_in([*some.paths, *each.paths]):
            raise Untranslatable("a cycle can be chosen by `via` or by `to`, but not by both")
        else:
            outcome.notes.append("it holds for each cycle that `via` chooses, wherever it starts")
            sources, closers = [ANY_FILE], passed
    if not closers:
        return []

    cycles: dict[str, Any] = {"source": sources, "acyclic": "through", **step.filters}
    if sources == [ANY_FILE]:
        cycles["acyclic"] = "files"
    if closers not in (any_import, [Imports([ANY_FILE], step.filters)]):
        cycles["via"] = [{"to": closer.to, **closer.filters} for closer in closers]
    if step.to != [ANY_FILE]:
        reason = "A cycle through these is not one that the rule is about."
        cycles["except"] = [{"from": [ANY_FILE], "to": _others(step.to), "reason": reason}]
    return [cycles]


def _via(rule: Rule, key: str, older_key: str) -> _Via:
    written = rule.to.get(key, {})
    if not isinstance(written, dict):
        written = {"path": written}
    written = dict(object_with((*PATH_KEYS, "dependencyTypes", "dependencyTypesNot"), written, key))
    if isinstance(written.get("pathNot"), list):
        # dependency-cruiser does not join this one list with `|`, and JavaScript then uses commas.
        written["pathNot"] = ",".join(map(str, written["pathNot"]))
    written["pathNot"] = written.get("pathNot") or rule.to.get(older_key)
    if written["pathNot"]:
        written.pop("path", None)  # it is then overruled
    return _Via(written, Paths.of(written, placeholders=True))


def _imports(rule: Rule, via: _Via, case: Case, outcome: Outcome) -> list[Imports]:
    paths = via.paths.in_case(case)
    targets = Targets(via.conditions, paths, rule.options, forbids=True, only_files=True)
    return outcome.imports_of(targets)


def _leaves(rule: Rule, case: Case, some: _Via) -> bool:
    """Whether `via` says no more than that the cycle leaves the source."""

    def as_placeholder(item: Item) -> Item:
        for number in case.numbers:
            if isinstance(item, Group) and item.opening == f"(?P<{capture_name(number)}>":
                return Placeholder(number)
        return item

    if case.path is None or rule.from_paths.path_not or some.conditions.keys() - set(PATH_KEYS):
        return False
    return with_items(case.path, as_placeholder) == some.paths.path_not


def _others(selectors: list[Selector]) -> list[Selector]:
    """The selectors of all other files."""
    if len(selectors) == 1 and selectors[0] == {**ANY_FILE, "not": selectors[0].get("not")}:
        return list(selectors[0]["not"])
    return [{**ANY_FILE, "not": selectors}]


def _files_in(folders: Paths, rule: Rule) -> list[Selector]:
    """All files in the folders that the patterns choose, and perhaps some more."""
    spared = _with_subfolders(folders.path_not)
    # `^src/a/` keeps the files of src/a itself: a cycle may leave a folder below through them.
    path = folders.path and in_folders(folders.path)
    return Paths(path, _in_folders(spared)).files(rule.options)


def _with_subfolders(pattern: Pattern | None) -> Pattern:
    """Less the branches that match a folder by its exact name, and so not those inside it."""
    return tuple(branch for branch in pattern or () if not _ends_exactly(branch))


def _ends_exactly(branch: Branch) -> bool:
    return END in items_in((branch,)) and spelt((branch[-1:],)) not in _FOLDER_ENDS


def _in_folders(pattern: Pattern | None) -> Pattern | None:
    """A folder's name has no slash at its end, so `^src/` chooses only those below `src`."""
    if pattern is None:
        return None
    branches = []
    for branch in pattern:
        if branch[-1:] == literal("/"):
            branch = (*branch, ANY_TEXT, END)
        branches.append(branch)
    return in_folders(tuple(branches))


def _without_captures(pattern: Pattern | None) -> Pattern:
    return tuple(branch for branch in pattern or () if not placeholders_in([(branch,)]))


def _has_one_depth(branch: Branch) -> bool:
    """Whether no slash is optional or repeated, but for that of a leading `(^|/)`."""
    varying = tuple(item for item in branch[1:] if not isinstance(item, Atom))
    atoms = [item for item in items_in((varying,)) if isinstance(item, Atom)]
    return not any(compiled(((atom,),)).fullmatch("/") for atom in atoms)

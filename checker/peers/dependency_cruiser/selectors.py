"""The selectors of a matrix for what patterns match."""

from collections.abc import Collection

from archline.checker.peers.dependency_cruiser.matches import BUILT_INS, Match
from archline.checker.peers.dependency_cruiser.patterns import (
    EVERYTHING,
    NOTHING,
    Pattern,
    compiled,
    literal,
    named_groups,
    spelt,
)
from archline.checker.peers.dependency_cruiser.rewriting import plain_paths
from archline.checker.peers.rule_parts import Selector

ANY_FILE: Selector = {"regex": "."}
UNRESOLVED: Selector = {"unresolved": True}

_MOST_PATHS_FOR_A_BRANCH = 12


def file_selectors(chosen: Pattern, spared: Pattern = NOTHING) -> list[Selector]:
    """Paths where they say just the same, since `sync` follows those through a move."""
    if spared == EVERYTHING:
        return []
    if chosen == EVERYTHING:
        selectors = [ANY_FILE]
    else:
        selectors = _paths_and_regex(chosen)
    return less(selectors, _paths_and_regex(spared))


def built_in_selectors(names: frozenset[str]) -> list[Selector]:
    selectors: list[Selector] = [{"package": name} for name in sorted(names - BUILT_INS)]
    chosen = names & BUILT_INS
    if chosen == BUILT_INS:
        selectors.append({"standard": True})
    elif len(chosen) > len(BUILT_INS) / 2:
        selectors.append({"standard": True, "not": [_built_ins_named(BUILT_INS - chosen)]})
    elif chosen:
        selectors.append(_built_ins_named(chosen))
    return selectors


def package_selectors(chosen: Match, spared: Match, built_ins: frozenset[str]) -> list[Selector]:
    """The selector of the packages, with none of `built_ins`, if there are any."""
    selectors = _by_name({"package": "*"}, chosen.packages, spared.packages)
    matches = compiled(chosen.packages).search
    caught = {name for name in built_ins if matches(name.removeprefix("node:"))}
    if caught & BUILT_INS:
        caught |= BUILT_INS
    return less(selectors, built_in_selectors(frozenset(caught)))


def unresolved_selectors(chosen: Match, spared: Match) -> list[Selector]:
    return _by_name(UNRESOLVED, chosen.unresolved, spared.unresolved)


def packages_named(names: Collection[str]) -> Selector:
    return {"package": "*", "regex": f"^({_either(names)})(/|$)"}


def less(selectors: list[Selector], others: list[Selector]) -> list[Selector]:
    if not others:
        return selectors
    return [{**selector, "not": [*selector.get("not", []), *others]} for selector in selectors]


def sparing_no_part(denied: list[Selector], sources: list[Selector]) -> list[Selector]:
    """`denied`, with a regex for each path that the source has a share in.

    `deny` lets a part import itself, and dependency-cruiser does not.
    """
    selectors = []
    for selector in denied:
        path = selector.get("path")
        if path and any(_has_a_share(source, path) for source in sources):
            selector = {"regex": f"^{_either([path])}(/|$)", **selector}
            del selector["path"]
        selectors.append(selector)
    return selectors


def _has_a_share(source: Selector, path: str) -> bool:
    if "path" not in source or {"path": path} in source.get("not", []):
        return False
    own = source["path"] + "/"
    return own.startswith(path + "/") or path.startswith(own)


def _paths_and_regex(pattern: Pattern) -> list[Selector]:
    paths: list[str] = []
    others = []
    for branch in pattern:
        plain = plain_paths(branch)
        if plain is None or len(plain) > _MOST_PATHS_FOR_A_BRANCH or _has_bare_name(plain):
            others.append(branch)
        else:
            paths += [path.removesuffix("/") for path in plain]
    selectors: list[Selector] = [{"path": path} for path in dict.fromkeys(paths)]
    if any(map(named_groups, others)):  # an expression cannot have one name twice
        selectors += [{"regex": spelt((branch,))} for branch in others]
    elif others:
        selectors.append({"regex": spelt(tuple(others))})
    return selectors


def _has_bare_name(paths: list[str]) -> bool:
    """Whether one is for a file alone, though a path selector would take it for a folder."""
    for path in paths:
        name = path.rpartition("/")[2]
        if name and "." not in name and f"{path}/" not in paths:
            return True
    return False


def _by_name(kind: Selector, chosen: Pattern, spared: Pattern) -> list[Selector]:
    if not chosen or spared == EVERYTHING:
        return []
    selector = dict(kind)
    if chosen != EVERYTHING:
        selector["regex"] = spelt(chosen)
    if spared:
        selector["not"] = [{**kind, "regex": spelt(spared)}]
    return [selector]


def _built_ins_named(names: Collection[str]) -> Selector:
    bare = [name.removeprefix("node:") for name in names]
    return {"standard": True, "regex": f"^({_either(bare)})$"}


def _either(texts: Collection[str]) -> str:
    return spelt(tuple(literal(text) for text in sorted(texts)))

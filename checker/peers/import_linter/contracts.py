"""What each type of contract asks, as the keys of one rule or several."""

import re
from collections.abc import Callable, Iterator
from itertools import product, starmap
from typing import NamedTuple

from archline.canonical.base.wording import quote
from archline.checker.peers.import_linter.config import Contract
from archline.checker.peers.import_linter.layers import layers
from archline.checker.peers.import_linter.names import Names, with_captures
from archline.checker.peers.rule_parts import Rule, Selector, less, module, one_or_list, optional
from archline.checker.peers.translation import Omission

_PRIVATE_NAME = r"_(?!_\w*__[/.])"  # `_cache`, but not `__main__`


class ContractType(NamedTuple):
    translate: Callable[[Contract, Names], Iterator[Rule | Omission | str]]  # a string is a note
    required_keys: tuple[str, ...]
    other_keys: tuple[str, ...] = ()


def _forbidden(contract: Contract, names: Names) -> Iterator[Rule | str]:
    table = contract.table
    exact = not table.flag("as_packages", default=True)
    sources = names.inside(table.items("source_modules"), exact=exact)
    forbidden = []
    for item in table.items("forbidden_modules"):
        if names.can_match_nothing(item):
            yield f"{item.place}: {quote(item.text)} can match no module, so it is gone"
        else:
            forbidden.append(item)
    if not forbidden:
        yield f"{table.place()}: {contract.name} forbids nothing, so it needs no rule"
    targets = names.selectors(forbidden, exact=exact)
    if not sources or not targets:
        return
    for rule in _denials(sources, targets):
        if not table.flag("allow_indirect_imports"):
            rule["transitive"] = True
        yield rule


def _independence(contract: Contract, names: Names) -> Iterator[Rule]:
    members = names.selectors(contract.table.items("modules"))
    if members:
        yield {"layers": [{"independent": members}], "transitive": True}


def _protected(contract: Contract, names: Names) -> Iterator[Rule]:
    """The allowed importers stay in the source, as one may lie inside a protected package."""
    table = contract.table
    exact = not table.flag("as_packages", default=True)
    allowed = names.inside(table.items("allowed_importers"), exact=exact)
    targets = names.selectors(table.items("protected_modules"), exact=exact)
    if not targets:
        return
    for rule in _denials(names.everything, targets):
        if allowed:
            ends = {"from": one_or_list(allowed), "to": one_or_list(rule["deny"])}
            rule["except"] = [ends | {"reason": "allowed_importers", "optional": True}]
        yield rule


def _acyclic_siblings(contract: Contract, names: Names) -> Iterator[Rule | Omission]:
    """One rule for each level at which there are ancestors, since one may lie in another."""
    table = contract.table
    skipped = []
    for item in table.items("skip_descendants"):
        for glob in names.globs(item):
            skipped += names.by_level(glob)

    ancestors_by_level: dict[int, list[Selector]] = {}
    for item in table.items("ancestors"):
        for glob in names.globs(item):
            if glob.endswith("/**") and not skipped and "depth" not in table:
                glob = glob.removesuffix("*")  # the rule descends from there by itself
            selectors = [module(each) for each in names.by_level(glob)]
            if "**" in glob:
                selectors = optional(selectors)
                yield names.too_deep(contract.name, item)
            for selector in selectors:
                ancestors_by_level.setdefault(_level(selector["module"]), []).append(selector)

    for level, ancestors in ancestors_by_level.items():
        rule: Rule = {"source": one_or_list(ancestors), "acyclic": "siblings"}
        if "depth" in table:
            rule["depth"] = table.count("depth")
        rule["except"] = [_skipping(glob) for glob in skipped if _level(glob) > level]
        yield rule


def _skipping(glob: str) -> Rule:
    """With no imports inside it, a package has no cycles, and still counts among its siblings."""
    package = module(with_captures(glob, "name"))
    return {"from": package, "to": package, "reason": "skip_descendants", "optional": True}


def _private_modules(contract: Contract, names: Names) -> Iterator[Rule]:
    """Denies every private module, and excepts, level by level, the package that it is in."""
    packages = names.inside(contract.table.items("packages_with_private_modules"))
    folders = "|".join(re.escape(root.folder) for root in names.roots)
    is_private = {"regex": f"^(?:{folders})/(?:.+/)?{_PRIVATE_NAME}"}
    targets = [package | is_private for package in packages or names.everything]

    exceptions = []
    for root in names.roots:
        for glob in [root.folder, *names.by_level(f"{root.folder}/**")]:
            package = module(with_captures(glob, "name"))
            deeper = {"regex": f"^(?:[^/]+/){{{_level(glob) + 1},}}{_PRIVATE_NAME}"}
            exceptions.append({"from": package, "to": less(package, [deeper]), "optional": True})
    yield {"source": one_or_list(names.everything), "deny": optional(targets), "except": exceptions}


def _denials(sources: list[Selector], targets: list[Selector]) -> Iterator[Rule]:
    """One rule, or one for each level where the two lists overlap and have nested modules.

    import-linter spares the imports inside an overlap pair by pair. In one rule, a file is in only
    one part of each list.
    """
    source_groups = [sources]
    target_groups = [targets]
    if any(starmap(_may_overlap, product(sources, targets))):
        source_groups = _unnested(sources)
        target_groups = _unnested(targets)
    for source_group, target_group in product(source_groups, target_groups):
        yield {"source": one_or_list(source_group), "deny": target_group}


def _unnested(selectors: list[Selector]) -> list[list[Selector]]:
    """The selectors in groups, in which none overlaps another."""
    groups: list[list[Selector]] = []
    for selector in selectors:
        for group in groups:
            if not any(_may_overlap(selector, member) for member in group):
                group.append(selector)
                break
        else:
            groups.append([selector])
    return groups


def _may_overlap(one: Selector, other: Selector) -> bool:
    if "module" not in one or "module" not in other:
        return False
    for names in zip(one["module"].split("/"), other["module"].split("/"), strict=False):
        if "**" in names:
            return True
        if "*" not in names and names[0] != names[1]:
            return False
    return True


def _level(glob: str) -> int:
    return glob.count("/") + 1


CONTRACT_TYPES = {
    "forbidden": ContractType(
        _forbidden,
        ("source_modules", "forbidden_modules"),
        ("allow_indirect_imports", "as_packages"),
    ),
    "independence": ContractType(_independence, ("modules",)),
    "layers": ContractType(layers, ("layers",), ("containers", "exhaustive", "exhaustive_ignores")),
    "protected": ContractType(
        _protected, ("protected_modules", "allowed_importers"), ("as_packages",)
    ),
    "acyclic_siblings": ContractType(
        _acyclic_siblings, ("ancestors",), ("depth", "skip_descendants")
    ),
    "private_modules": ContractType(_private_modules, (), ("packages_with_private_modules",)),
}

"""The `layers` contract."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from archline.checker.peers.import_linter.config import Contract
from archline.checker.peers.import_linter.names import NAME, Names, segments_of, with_captures
from archline.checker.peers.rule_parts import Rule, Selector, less, module, optional
from archline.checker.peers.table import Item
from archline.checker.peers.translation import Omission


class _Member(NamedTuple):
    name: Item
    is_optional: bool


class _Layer(NamedTuple):
    members: list[_Member]
    is_independent: bool


def layers(contract: Contract, names: Names) -> Iterator[Rule | Omission | str]:
    """A rule for each container. One with a wildcard becomes a capture."""
    table = contract.table
    stack = [_layer(line) for line in table.items("layers")]
    containers = table.items("containers")
    is_exhaustive = table.flag("exhaustive")
    if is_exhaustive and not containers:
        raise table.fault("exhaustive", "needs containers")
    if not stack:
        return
    if not containers:
        yield _rule(stack, names, "")

    for item in containers:
        if not names.globs(item):
            raise item.fault("a container must lie in a root package")
        if "**" in item.text:
            yield names.too_deep(contract.name, item)
        if "*" in item.text and any(
            not each.is_optional for layer in stack for each in layer.members
        ):
            yield f"{item.place}: a new container in {item.text} need not have every layer"
        for glob in names.globs(item):
            for each in names.by_level(glob):
                container = with_captures(each, "container")
                rule = _rule(stack, names, container, all_optional="**" in glob)
                if is_exhaustive:
                    # import-linter compares these with the children's names, so `*` excuses none.
                    ignored = filter(NAME.fullmatch, table.texts("exhaustive_ignores"))
                    excused = [module(f"{container}/{name}") for name in ignored]
                    rule["exhaustive"] = optional([less(module(f"{container}/*"), excused)])
                yield rule


def _layer(line: Item) -> _Layer:
    if "|" in line.text and ":" in line.text:
        raise line.fault("a layer cannot have both | and :")
    members = []
    for written in line.text.replace(":", "|").split("|"):
        written = written.strip()
        is_optional = written.startswith("(") and written.endswith(")")
        if is_optional:
            written = written[1:-1].strip()
        if "*" in written:
            raise line.fault("a layer cannot have a wildcard")
        members.append(_Member(line._replace(text=written), is_optional))
    return _Layer(members, is_independent="|" in line.text)


def _rule(
    stack: Sequence[_Layer], names: Names, container: str, *, all_optional: bool = False
) -> Rule:
    written: list[Any] = []
    for layer in stack:
        selectors = []
        for member in layer.members:
            found = _selectors(member.name, names, container)
            if member.is_optional or all_optional:
                found = optional(found)
            selectors += found
        if layer.is_independent:
            written.append({"independent": selectors})
        else:
            written.append(selectors)
    return {"layers": written, "transitive": True}


def _selectors(name: Item, names: Names, container: str) -> list[Selector]:
    if container:
        return [module("/".join([container, *segments_of(name)]))]
    return names.selectors([name])

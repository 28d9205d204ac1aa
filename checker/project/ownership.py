"""Which node a file belongs to: the one whose ref has the longest literal prefix."""

from collections.abc import Sequence

from archline.checker.files.globs import covered, id_matcher, is_glob, literal_prefix
from archline.checker.model.graph import Graph
from archline.checker.model.refs import ResolvedRef


def file_owners(graph: Graph, refs: list[ResolvedRef], paths: Sequence[str]) -> dict[str, int]:
    """The owner of each of the sorted `paths` that has one."""

    def strength(resolved: ResolvedRef) -> tuple[int, bool, int, int]:
        # On a tie: the whole file over a fragment of it, a member over its container, the first.
        node = resolved.ref.node
        return (
            len(literal_prefix(resolved.pattern)),
            not resolved.anchor,
            len(lineage(graph, node)),
            -node,
        )

    owners: dict[str, int] = {}
    for resolved in sorted(refs, key=strength):
        owners.update(dict.fromkeys(covered(resolved.pattern, paths), resolved.ref.node))
    return owners


def lineage(graph: Graph, node: int) -> list[int]:
    """The node, and then each container around it."""
    nodes = [node]
    while nodes[-1] in graph.parents:
        nodes.append(graph.parents[nodes[-1]])
    return nodes


def strings_in(value: object) -> list[str]:
    """A field such as `packages`, which may be one string or a list."""
    return [
        item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str)
    ]


class PackageOwners:
    """The nodes that stand for outside packages."""

    def __init__(self, graph: Graph) -> None:
        claims = [(name, n) for n, value in graph.field("packages") for name in strings_in(value)]
        self._claims = sorted(claims, key=lambda claim: -len(literal_prefix(claim[0])))
        self._found: dict[str, int | None] = {}
        self.nodes = {node for _, node in claims}

    def of(self, name: str) -> int | None:
        if name not in self._found:
            owners = (node for package, node in self._claims if _is_part_of(name, package))
            self._found[name] = next(owners, None)
        return self._found[name]


def _is_part_of(name: str, package: str) -> bool:
    """`sqlalchemy.orm`, `rxjs/operators` and `serde::de` are each part of a package."""
    if is_glob(package):
        return bool(id_matcher(package)(name))
    return name.startswith(package) and name[len(package) : len(package) + 1] in ("", ".", "/", ":")

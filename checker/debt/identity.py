"""What a finding is about, apart from its line and its words, and matching findings by that."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from archline.checker.files.globs import covered
from archline.checker.files.tree import Tree
from archline.checker.model.diagram_file import split_name
from archline.checker.model.findings import Finding

# The evidence that tells one finding from another. The rest only describes it.
_TELLING = """
    rule limit layer pattern node field value kind unit parent folder language name ref text adr
    fromLayer toLayer setting
""".split()
_PATHS = ("diagram", "file", "folder", "parent", "unit")

About = tuple[tuple[str, str], ...]  # sorted pairs, with the diagram among them
Subject = tuple[str, About]


class Identity(NamedTuple):
    code: str
    about: About
    # A tangle's edges, or what one file imports from a node. One more is new, one fewer is not.
    parts: frozenset[str] = frozenset()

    @property
    def subject(self) -> Subject:
        """All but the parts: a tangle that grows or shrinks keeps its subject."""
        return self.code, self.about

    @property
    def fields(self) -> dict[str, str]:
        return dict(self.about)

    @property
    def has_path_parts(self) -> bool:
        return "file" in self.fields


def identity_of(finding: Finding) -> Identity:
    evidence: dict[str, Any] = dict(finding.evidence)
    for key in ("edge", "violations", "missing", "edges"):
        inner = evidence.get(key) or {}
        evidence = (inner[0] if isinstance(inner, list) else inner) | evidence
    about = {
        key: evidence[key] for key in (*_TELLING, "from", "to") if evidence.get(key) is not None
    }
    about["diagram"] = finding.diagram or finding.place.file
    if "nodes" in evidence:
        about["node"] = " ".join(sorted(node["id"] for node in evidence["nodes"]))
        about.pop("ref", None)  # as it is written, which changes when a folder moves
    if "import" in evidence:
        about |= {"diagram": finding.diagram, "file": finding.place.file}
    elif isinstance(evidence.get("path"), str):
        about |= {"diagram": finding.diagram, "file": evidence["path"]}
    if "rule" in evidence and "chain" in evidence:
        about["via"] = "a chain"  # a direct edge would be a new finding
    # A diagram's number in its file changes whenever another is put above it.
    about |= {key: split_name(about[key])[0] for key in ("diagram", "parent") if key in about}
    pairs = tuple(sorted((key, str(value)) for key, value in about.items()))
    return Identity(finding.code, pairs, frozenset(finding.parts()))


def renamed(identity: Identity, renames: Mapping[str, str]) -> Identity:
    def moved(path: str) -> str:
        return renames.get(path, path)

    about = tuple((key, moved(value) if key in _PATHS else value) for key, value in identity.about)
    parts = frozenset(map(moved, identity.parts)) if identity.has_path_parts else identity.parts
    return Identity(identity.code, about, parts)


def match(
    known: Sequence[Identity], found: Sequence[Identity], tree: Tree, *, any_name: bool = True
) -> list[int | None]:
    """For each of `found`, the position in `known` of what it continues, or None if it is new.

    A known path that is gone from `tree` may stand for any one path, so a rename is followed
    whether or not git has seen it. Without `any_name`, the file must have kept its name.
    """
    gone = _gone_test(tree)
    exact: dict[Subject, list[int]] = {}
    homeless: dict[object, list[int]] = {}
    for position, identity in enumerate(known):
        exact.setdefault(identity.subject, []).append(position)
        if any(key in _PATHS and gone(key, value) for key, value in identity.about):
            homeless.setdefault(_without_paths(identity), []).append(position)

    settled: dict[int, object] = {}  # where each homeless record turned out to be
    stand_ins: dict[int, set[str]] = {}

    def continues(position: int, identity: Identity) -> bool:
        """Parts that are not known may only take the place of paths that are gone."""
        old = known[position]
        unknown = identity.parts - old.parts
        if unknown:
            taken = stand_ins.get(position, set()) | unknown
            lost = [part for part in old.parts if old.has_path_parts and gone("file", part)]
            if len(taken) > len(lost):
                return False
            stand_ins[position] = taken
        return True

    def relocated(identity: Identity) -> int | None:
        candidates = [
            position
            for position in homeless.get(_without_paths(identity), ())
            if settled.get(position, identity.about) == identity.about
            and (any_name or _file_name(known[position]) == _file_name(identity))
            and _differs_only_where_gone(known[position], identity, gone)
        ]
        candidates.sort(key=lambda at: (at not in settled, -_likeness(known[at], identity)))
        position = next((at for at in candidates if continues(at, identity)), None)
        if position is not None:
            settled[position] = identity.about
        return position

    def in_place(identity: Identity) -> int | None:
        candidates = exact.get(identity.subject, ())
        return next((at for at in candidates if continues(at, identity)), None)

    result = list(map(in_place, found))
    unmatched = [at for at, position in enumerate(result) if position is None and homeless]
    # A file that kept its name has the first claim, so a newcomer cannot take its record.
    names = {_file_name(known[at]) for positions in homeless.values() for at in positions}
    for at in sorted(unmatched, key=lambda at: _file_name(found[at]) not in names):
        result[at] = relocated(found[at])
    return result


def merged(identities: Iterable[Identity]) -> list[Identity]:
    """One identity for all that a file imports from a node, and for findings that repeat."""
    result: dict[object, Identity] = {}
    for identity in identities:
        key = identity.subject if identity.has_path_parts else identity
        parts = result[key].parts | identity.parts if key in result else identity.parts
        result[key] = identity._replace(parts=parts)
    return list(result.values())


def _gone_test(tree: Tree) -> Callable[[str, str], bool]:
    def gone(key: str, value: str) -> bool:
        if not value or (key == "unit" and "/" not in value):  # a unit may be an id
            return False
        return not (value == "." or any(covered(value, tree.paths)))

    return gone


def _without_paths(identity: Identity) -> object:
    return identity.code, tuple((k, None if k in _PATHS else v) for k, v in identity.about)


def _differs_only_where_gone(
    old: Identity, new: Identity, gone: Callable[[str, str], bool]
) -> bool:
    return all(a == b or gone(*a) for a, b in zip(old.about, new.about, strict=True))


def _path(identity: Identity) -> str:
    return identity.fields.get("file") or identity.fields["diagram"]


def _file_name(identity: Identity) -> str:
    return _path(identity).rpartition("/")[2]


def _likeness(old: Identity, new: Identity) -> int:
    """How many segments their paths share, from the end."""
    was, now = _path(old).split("/"), _path(new).split("/")
    for shared, (a, b) in enumerate(zip(reversed(was), reversed(now), strict=False)):
        if a != b:
            return shared
    return len(was)

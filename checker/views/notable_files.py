"""The source files that are most worth a look, though they may break no rule."""

import posixpath
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from archline.checker.engine.report import Report
from archline.checker.project.file_graph.go_packages import package_of
from archline.checker.project.project import Project
from archline.checker.project.reconciliation import Reconciliation
from archline.checker.views.re_exports import only_re_exports
from archline.checker.views.uses import Uses

_LEAST_USERS_OF_A_HUB = 5
_LEAST_COMMITS_OF_A_HUB = 5
_MOST_FILES_OF_A_COMMIT = 50  # a larger one is a sweep, such as a new formatter's
# A file that alone leads to more of a node's files than this is their registry, as of commands.
_MOST_STRAYS_OF_ONE_USER = 2
_MOST_UNUSED_BY_CHANCE = 5
_NAMES_OF_FRONTS = ("__init__", "index", "mod", "lib", "init", "root")


class Hub(NamedTuple):
    """A file that many others use, and that changes often. In Go it is a whole package."""

    path: str
    users: int
    commits: int


class ReExport(NamedTuple):
    """A file that only passes on what others define."""

    path: str
    users: int
    is_front: bool  # whether it is the way into a package, as is the custom in many languages


class Stray(NamedTuple):
    """A file with one user, which is in another node. Nothing ties it to its own."""

    path: str
    node: str
    user: str
    node_of_user: str


class NotableFiles(NamedTuple):
    """Each list has the most notable first."""

    hubs: list[Hub]
    re_exports: list[ReExport]
    strays: list[Stray]


def notable_files(report: Report, commits: Sequence[Sequence[str]]) -> NotableFiles:
    """Among the files whose imports were read. A commit is given as its paths."""
    assert report.project
    uses = Uses(report)
    re_exports = _re_exports(report.project, uses)
    strays: dict[str, Stray] = {}
    for checked in report.diagrams:
        if checked.imports is not None:
            for stray in _strays(checked.imports.reconciliation, uses):
                strays.setdefault(stray.path, stray)
    return NotableFiles(_hubs(uses, commits), re_exports, sorted(strays.values()))


def _hubs(uses: Uses, commits: Sequence[Sequence[str]]) -> list[Hub]:
    changes: Counter[str] = Counter()
    for paths in commits:
        if len(paths) <= _MOST_FILES_OF_A_COMMIT:
            changes.update(set(map(_unit_of, paths)))
    users_by_unit: dict[str, set[str]] = {}
    for path, users in uses.users.items():
        users_by_unit.setdefault(_unit_of(path), set()).update(users)
    hubs = []
    for unit, users in users_by_unit.items():
        if len(users) >= _LEAST_USERS_OF_A_HUB and changes[unit] >= _LEAST_COMMITS_OF_A_HUB:
            hubs.append(Hub(unit, len(users), changes[unit]))
    return sorted(hubs, key=lambda hub: (-hub.users * hub.commits, hub.path))


def _unit_of(path: str) -> str:
    """An import in Go does not say which of a package's files it needs."""
    return package_of(path) or path


def _re_exports(project: Project, uses: Uses) -> list[ReExport]:
    found = []
    for path, used in uses.used.items():
        if used and only_re_exports(project, path):
            found.append(ReExport(path, len(uses.users[path]), _is_front(path, uses)))
    return sorted(found, key=lambda each: (each.is_front, -each.users, each.path))


def _is_front(path: str, uses: Uses) -> bool:
    if not uses.users[path]:
        return True  # it is there for code outside the repository
    folder = posixpath.join(posixpath.dirname(path), "")
    return _is_named_as_front(path) and all(each.startswith(folder) for each in uses.used[path])


def _is_named_as_front(path: str) -> bool:
    return posixpath.basename(path).partition(".")[0] in _NAMES_OF_FRONTS


def _strays(code: Reconciliation, uses: Uses) -> Iterator[Stray]:
    # For each file and node, the files of the node that no other file outside it uses.
    led_to: dict[tuple[str, int], list[str]] = {}
    for path in code.files:
        home = code.owners[path]
        outsiders = [user for user in uses.users[path] if code.owners.get(user) != home]
        if len(outsiders) == 1:
            led_to.setdefault((outsiders[0], home), []).append(path)

    sizes = Counter(code.owners[path] for path in code.files)
    homes = _nodes_that_may_have_strays(code, uses, sizes)
    ids = code.graph.ids
    for (user, home), paths in led_to.items():
        if len(paths) > _MOST_STRAYS_OF_ONE_USER or home not in homes:
            continue
        used_there = [path for path in uses.used[user] if code.owners.get(path) == home]
        if len(used_there) > max(sizes[home] // 2, _MOST_STRAYS_OF_ONE_USER):
            continue  # it uses most of the node, and so is its registry too
        for path in paths:
            if uses.has_one_user(path) and _could_join(code, uses, path, user):
                yield Stray(path, ids[home], user, ids[code.owners[user]])


def _nodes_that_may_have_strays(code: Reconciliation, uses: Uses, sizes: Counter[int]) -> set[int]:
    """Not one that is a single file, nor one of plugins, which are loaded with no import."""
    unused = Counter(code.owners[path] for path in code.files if not uses.users[path])
    nodes = set()
    for node, size in sizes.items():
        if size > 1 and unused[node] <= max(size // 2, _MOST_UNUSED_BY_CHANCE):
            nodes.add(node)
    return nodes


def _could_join(code: Reconciliation, uses: Uses, path: str, user: str) -> bool:
    """Whether the file could move to its user's node, and give that no new dependency."""
    home = code.owners[path]
    new_home = code.owners.get(user)
    if new_home is None or code.is_nested((new_home, home)) or _is_named_as_front(path):
        return False
    for used in uses.used[path]:
        node = code.owners.get(used)
        if node == home:
            return False
        if node is not None and node != new_home and (new_home, node) not in code.all_imports:
            return False
    return True

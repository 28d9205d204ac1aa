"""From import-linter's dotted names and wildcards to selectors."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import joined
from archline.checker.peers.python_code import PythonCode
from archline.checker.peers.rule_parts import Selector, distinct, less, module, optional
from archline.checker.peers.table import Item
from archline.checker.peers.translation import Omission, PeerConfig

NAME = re.compile(r"[\w-]+")
_SEGMENT = re.compile(rf"{NAME.pattern}|\*\*?")
_LEVELS_TO_GROW = 3


class Root(NamedTuple):
    """A root package. A namespace package has one of these for each of its folders."""

    name: str
    folder: str

    @property
    def holder(self) -> str:
        """The folder that Python must search to find it."""
        return self.folder.removesuffix(self.name.replace(".", "/")).rstrip("/")


class Names:
    """The modules of the root packages, and the outside ones that the contracts have named."""

    def __init__(
        self, config: PeerConfig, root_names: Sequence[Item], *, has_external: bool
    ) -> None:
        self._has_external = has_external  # whether a wildcard matches outside packages too
        self._code = PythonCode(config.project.tree)
        self._search_path = list(config.folders)
        for folder in (config.working_folder, posixpath.dirname(config.path)):
            self._search_path += [folder, joined(folder, "src")]
        self.roots: list[Root] = []
        for item in root_names:
            folders = self._paths_of(".".join(segments_of(item)))
            if not folders:
                raise item.fault(
                    "the repository has no such package; name the folder that holds it"
                    " after the config"
                )
            self.roots += [Root(item.text, folder) for folder in folders]
        self.named_packages = False
        self._outside_code: list[Selector] = []

    def named_outside_code(self) -> list[Selector]:
        """What has been named so far that is the repository's, but in no root package."""
        return distinct(self._outside_code)

    @property
    def everything(self) -> list[Selector]:
        """All of the root packages."""
        return [module(root.folder) for root in self.roots]

    @cached_property
    def deepest(self) -> int:
        """The most segments in a path that a rule which is written level by level provides for."""
        starts = tuple(f"{root.folder}/" for root in self.roots)
        depths = [path.count("/") for path in self._code.folders if f"{path}/".startswith(starts)]
        return max(depths, default=0) + 1 + _LEVELS_TO_GROW

    def selectors(self, items: Iterable[Item], *, exact: bool = False) -> list[Selector]:
        """The modules that the items name, inside the root packages or outside."""
        selectors = []
        for item in items:
            selectors += self.inside([item], exact=exact) + self.outside(item)
        return distinct(selectors)

    def inside(self, items: Iterable[Item], *, exact: bool = False) -> list[Selector]:
        """Those that lie in the root packages. With `exact`, a package is only its `__init__`."""
        selectors = []
        for item in items:
            globs = self.globs(item)
            # `a.**` names each module below `a` by itself, so that none is part of another.
            found = [module(_widened(glob), exact=exact or glob.endswith("**")) for glob in globs]
            if len(globs) > 1 or "*" in item.text:
                found = optional(found)
            selectors += found
        return distinct(selectors)

    def globs(self, item: Item) -> list[str]:
        """The item's paths in the root packages. As in the item, `**` is one name or more."""
        globs = []
        for root in self.roots:
            for rest in _rests(segments_of(item), root.name.split(".")):
                globs.append(posixpath.join(root.folder, *rest))
        return list(dict.fromkeys(globs))

    def outside(self, item: Item) -> list[Selector]:
        """What the item names outside the root packages, be it installed or in the repository."""
        if item.text in ("*", "**") and self._has_external:
            code = [less({"path": "**"}, self.everything)]
        elif item.text.startswith("*") or self.globs(item):
            return []
        else:
            code = [module(path) for path in self._paths_of(item.text)]
            if code:  # import-linter goes by the name, even where Python would not find the code
                code.append({"unresolved": True, "regex": rf"^{re.escape(item.text)}(?:\.|$)"})
        self.named_packages = True
        self._outside_code += code
        return optional([{"package": item.text.replace("**", "*")}, *code])

    def can_match_nothing(self, item: Item) -> bool:
        """Whether it is such as `django, flask` or `django.*`, which import-linter passes over."""
        top, _, rest = item.text.partition(".")
        if "*" in top or any(root.name.partition(".")[0] == top for root in self.roots):
            return False
        return not NAME.fullmatch(top) or rest in ("*", "**")

    def is_part_of_outside_package(self, item: Item) -> bool:
        """Whether it is such as `os.path`. import-linter knows only `os`, but in a namespace."""
        top, dot, _ = item.text.partition(".")
        if not dot or top.startswith("*") or self.globs(item):
            return False
        return not any(root.name.startswith(f"{top}.") for root in self.roots)

    def by_level(self, glob: str) -> list[str]:
        """The glob with `*`, `*/*` and so on for each `**`, as far as `deepest`."""
        if "**" not in glob:
            return [glob]
        globs = []
        for levels in range(1, self.deepest - glob.count("/") + 1):
            globs += self.by_level(glob.replace("**", "/".join("*" * levels), 1))
        return list(dict.fromkeys(globs))

    def too_deep(self, contract_name: str, item: Item) -> Omission:
        """The omission for a `**` that a rule can follow only as far as `by_level` goes."""
        cause = f"{item.text} is followed only to folders that lie {self.deepest} deep"
        return Omission(contract_name, item.place, cause)

    def _paths_of(self, name: str) -> list[str]:
        """Where Python would find a module, given that the repository's projects are installed."""
        tail = name.replace(".", "/")
        paths = [joined(folder, tail) for folder in self._search_path]
        elsewhere = []
        for path in self._folders_by_name.get(posixpath.basename(tail), ()):
            holder = path.removesuffix(f"/{tail}")
            if holder != path and self._may_be_searched(holder):
                elsewhere.append(path)
        paths += sorted(elsewhere, key=self._remoteness)
        paths = [path for path in dict.fromkeys(paths) if path in self._code.modules]
        for path in paths:
            if path in self._code.packages or path not in self._code.folders:
                return [path]
        return paths

    @cached_property
    def _folders_by_name(self) -> dict[str, list[str]]:
        folders: dict[str, list[str]] = {}
        for folder in self._code.folders:
            folders.setdefault(posixpath.basename(folder), []).append(folder)
        return folders

    def _may_be_searched(self, folder: str) -> bool:
        """A folder in a package is not, or `shop/json` would be taken for `json`."""
        if posixpath.basename(folder) == "src":
            return True
        while folder:
            if folder in self._code.packages:
                return False
            folder = posixpath.dirname(folder)
        return True

    def _remoteness(self, path: str) -> tuple[bool, bool, int, str]:
        is_near = any(path.startswith(f"{folder}/") for folder in self._search_path)
        is_test = not {"test", "tests"}.isdisjoint(path.split("/")[:-1])
        return is_test, not is_near, path.count("/"), path


def segments_of(item: Item) -> list[str]:
    """Raises `InvalidInput` unless the item is a dotted name, in which a name may be a wildcard."""
    segments = item.text.split(".")
    for segment in segments:
        if _SEGMENT.fullmatch(segment):
            continue
        if "*" in segment:
            raise item.fault("a wildcard can only stand for a whole name")
        raise item.fault("this is not the name of a module")
    return segments


def with_captures(glob: str, name: str) -> str:
    """The glob with `{name}`, `{name2}` and so on for each `*`. It has no `**`."""
    glob = glob.replace("*", f"{{{name}}}", 1)
    for number in range(2, glob.count("*") + 2):
        glob = glob.replace("*", f"{{{name}{number}}}", 1)
    return glob


def _rests(pattern: list[str], root: list[str]) -> list[list[str]]:
    """What may be left of the pattern, once it has matched the name of a root package."""
    if not root:
        return [pattern]
    if not pattern or pattern[0] not in (root[0], "*", "**"):
        return []
    rests = _rests(pattern[1:], root[1:])
    if pattern[0] == "**":
        rests += _rests(pattern, root[1:])
    return rests


def _widened(glob: str) -> str:
    """In a selector, `a/**/b` would match `a/b` too."""
    return glob.replace("/**/", "/*/**/")

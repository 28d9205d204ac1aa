"""The files that tach reads: those in `source_roots`, less what `exclude` matches."""

import posixpath
from collections.abc import Iterator

from archline.canonical.base.cached import cached_property
from archline.canonical.base.wording import quote
from archline.checker.files.globs import any_covers, covers, is_glob, path_matcher
from archline.checker.files.paths import folders_above, is_outside, joined
from archline.checker.peers.python_code import PythonCode
from archline.checker.peers.rule_parts import Selector, less
from archline.checker.peers.table import Item, Table
from archline.checker.peers.tach.patterns import Pattern, alternatives, fixed_start, is_wild
from archline.checker.peers.translation import PeerConfig

_DOMAIN_FILE = "tach.domain.toml"
_PROJECT_FILES = ("pyproject.toml", "setup.py", "requirements.txt")
# tach still takes these two from the time when `exclude` held regular expressions.
_OLD_EXCLUDES = {".*__pycache__": "**/*__pycache__", ".*egg-info": "**/*egg-info"}


class Sources:
    """Paths start at the repository root. tach's own start at the folder of its config."""

    def __init__(self, config: PeerConfig, settings: Table) -> None:
        self._tree = config.project.tree
        self._top = posixpath.dirname(config.path)
        self.code = PythonCode(self._tree)
        self.excluded: list[str] = []
        self.notes: list[str] = []
        for item in settings.items("exclude"):
            if {".", ".."}.intersection(item.text.split("/")):
                self.notes.append(f"{item.place}: in tach, {quote(item.text)} excludes nothing")
                continue
            item = item._replace(text=_OLD_EXCLUDES.get(item.text, item.text))
            self.excluded += map(self._exclude_glob, alternatives(item))

        self.root_globs: list[str] = []
        for item in settings.items("source_roots") or [Item(".", settings.place(), "")]:
            self.root_globs += [joined(self._top, text) for text in alternatives(item)]
            if any(map(is_outside, self.root_globs)):
                raise item.fault("this source root is outside the repository")
        self.roots = list(dict.fromkeys(self._todays_roots()))
        if not self.code.folders.intersection(self.roots):
            raise settings.fault("source_roots", "has no folder with Python in it")

    def has(self, name: Pattern) -> bool:
        """Whether the module is there today."""
        return any(joined(root, "/".join(name)) in self.code.modules for root in self.roots)

    def roots_for(self, pattern: Pattern) -> list[str]:
        """The roots in which the pattern's modules are today, or else those where they may be."""
        start = "/".join(fixed_start(pattern))
        found = [root for root in self.roots if joined(root, start) in self.code.modules]
        if is_wild(pattern):
            found = [glob for glob in self.root_globs if is_glob(glob) or glob in found]
        return found or self.root_globs

    def excluded_by_name(self) -> list[Selector]:
        """The files that a glob matches itself. tach checks the imports of all other files.

        A folder that is excluded is not read, but importing from it is like any other import.
        """
        selectors = []
        for glob in self.excluded:
            if glob.endswith(("/**", ".py", ".pyi")):
                selectors.append({"path": glob})
            elif glob.endswith("*"):
                selectors.append({"path": f"{glob}.py*"})
        return selectors

    def inner_roots(self, root: str) -> list[Selector]:
        """The source roots inside this one, as `src` is inside `.`. They keep their own files."""
        others = [glob for glob in self.root_globs if glob not in (root, "")]
        return [{"path": glob} for glob in others if covers(root, glob)]

    def files_of(self, root: str) -> Selector:
        return less({"path": root or "**"}, self.inner_roots(root))

    def module_names(self) -> set[Pattern]:
        """The name of each file and folder that could be a module today."""
        names = set()
        for path in self.code.modules:
            name = self._name_of(path)
            if name:
                names.add(tuple(name.split(".")))
        return names

    @cached_property
    def excluded_folders(self) -> list[Pattern]:
        """The names of the outermost ones that have Python today."""
        folders = {folder for folder in self.code.folders if any_covers(self.excluded, folder)}
        outermost = [folder for folder in folders if posixpath.dirname(folder) not in folders]
        return sorted(tuple(name.split(".")) for name in map(self._name_of, outermost) if name)

    def domains(self) -> Iterator[tuple[str, str]]:
        """The path of each tach.domain.toml, with the module that its folder is."""
        for path in self._tree.paths:
            if posixpath.basename(path) == _DOMAIN_FILE and not any_covers(self.excluded, path):
                name = self._name_of(posixpath.dirname(path))
                if name is not None:
                    yield path, name

    def projects(self) -> list[list[str]]:
        """The roots of each project. `tach check` skips the imports from one to another."""
        roots_by_project: dict[str, list[str]] = {}
        for root in self.roots:
            roots_by_project.setdefault(self._project_of(root), []).append(root)
        return list(roots_by_project.values())

    def _project_of(self, root: str) -> str:
        for folder in folders_above(f"{root}/"):
            is_project = any(self._tree.has(joined(folder, name)) for name in _PROJECT_FILES)
            if is_project or folder == self._top:
                return folder
        return self._top

    def _name_of(self, path: str) -> str | None:
        """The dotted name of a path in the innermost root that has it."""
        for folder in folders_above(f"{path}/"):
            if folder in self.roots:
                return path.removeprefix(folder).strip("/").replace("/", ".")
        return None

    def _todays_roots(self) -> Iterator[str]:
        for glob in self.root_globs:
            if not is_glob(glob):
                yield glob
                continue
            matcher = path_matcher(glob, or_inside=False)
            for folder in sorted(self.code.folders):
                if matcher(folder) and not any_covers(self.excluded, folder):
                    yield folder

    def _exclude_glob(self, text: str) -> str:
        """As in .gitignore, a pattern with no slash before its end matches at any depth."""
        text = text.rstrip("/")
        if "/" not in text:
            text = f"**/{text}"
        return posixpath.join(self._top, text.lstrip("/"))

"""Where files lie, and so which of them can use which."""

import posixpath
import re
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import folders_above, is_outside, joined
from archline.checker.languages.ruby.forms import RubyCodebase
from archline.checker.languages.ruby.inflection import squashed
from archline.checker.languages.ruby.libraries import Libraries
from archline.checker.languages.ruby.projects import Projects, is_installed
from archline.checker.languages.support.loading import path_templates

# Zeitwerk's roots in an application, an engine or a pack, and a gem's.
_USUAL_ROOT = re.compile(r"(?:^|/)(?:app/[^/]+(?:/concerns)?|lib)\Z")
_SOURCES = re.compile(r"(?:^|/)(?:app|lib)/")
# No other code loads what is in these, unless it says so.
_FOLDER_APART = re.compile(
    r"""(?x) (?:^|/)
    (?: bench | benchmarks? | bin | demos? | docs? | dummy | examples? | exe | fixtures | samples?
      | scripts? | templates | vendor | db/[^/]*migrat[^/]* ) /
    """
)
_TEMPLATES = re.compile(r"/generators/(?:[^/]+/){0,6}templates/")
_RUN_ALONE = re.compile(r"(?:_spec|_test|/test_\w+)\.rb\Z|(?:^|/)db/\w*migrat\w*/")


class Viewpoint(NamedTuple):
    """All about a file that decides which others it can use without requiring them."""

    project: str  # its folder
    is_test: bool
    apart: str  # the folder, such as `examples/`, that nothing outside it uses

    @property
    def is_template(self) -> bool:
        """Whether a generator copies the file into an application, among other files."""
        return f"/{self.apart}".endswith("/templates/")


class Layout:
    def __init__(self, codebase: RubyCodebase) -> None:
        self.codebase = codebase
        self.projects = Projects(codebase)
        self.paths = [path for path in codebase.paths if not is_installed(path)]
        self.irregular: dict[str, str] = {}
        self._inflections: dict[str, str] = {}
        self._viewpoints: dict[str, Viewpoint] = {}
        self._libraries: dict[str, Libraries] = {}
        # The folders that code adds to the load path or to an autoloader, by where it does so.
        self.added_folders: dict[Viewpoint, dict[str, None]] = {}
        self._added_by: dict[str, list[str]] = {}  # the same, by file
        for path in self.paths:
            self._read_settings(path)
        self._roots: set[str] = set()
        for project in self.projects.by_folder.values():
            self._roots.update(project.require_paths)
        for viewpoint, folders in self.added_folders.items():
            if not viewpoint.is_test:
                self._roots.update(folders)

    def _read_settings(self, path: str) -> None:
        for declared in self.codebase.declarations(path):
            if declared.kind == "irregular":
                self.irregular[declared.name] = declared.value
            elif declared.kind == "inflection":
                self._inflections[declared.name] = declared.value
        for folder in self.folders_added_by(path):
            self.added_folders.setdefault(self.viewpoint_of(path), {})[folder] = None

    def folders_added_by(self, path: str) -> list[str]:
        if path not in self._added_by:
            self._added_by[path] = self._find_folders_added_by(path)
        return self._added_by[path]

    def _find_folders_added_by(self, path: str) -> list[str]:
        folders = []
        for declared in self.codebase.declarations(path):
            if declared.kind == "load_path":
                folder = self.place_of(path, declared.name)
                if not is_outside(folder):
                    folders.append(folder)
        return list(dict.fromkeys(folders))

    def place_of(self, path: str, template: str) -> str:
        """The path that a template in a file spells. Programs are run in their project's folder."""
        project = self.projects.of(path).folder
        filled = path_templates.anchored(template, path, lambda _: project)
        place = path_templates.path_from_root(filled)
        if place is None:
            return joined(project, filled)
        return place

    def viewpoint_of(self, path: str) -> Viewpoint:
        if path not in self._viewpoints:
            project = self.projects.of(path).folder
            is_test = self.codebase.is_test(path)
            self._viewpoints[path] = Viewpoint(project, is_test, _folder_apart(path))
        return self._viewpoints[path]

    def sees(self, user: Viewpoint, owner: Viewpoint) -> bool:
        """Whether code at one viewpoint may have that at another loaded."""
        projects = self.projects
        is_related = owner.project in projects.related(projects.by_folder[user.project])
        if owner.is_test:
            # An engine's tests run in the application that lies among them.
            is_inside = user.project in folders_above(owner.project)
            is_dummy = is_inside and projects.by_folder[owner.project].is_application
            return user.is_test and (is_related or is_dummy)
        if owner.apart and not user.apart.startswith(owner.apart):
            return is_related and f"{owner.project}/".startswith(owner.apart)  # a path gem
        return is_related or self._is_library(owner.project)

    def libraries_of(self, folder: str) -> Libraries:
        """Those of the project in a folder."""
        if folder not in self._libraries:
            project = self.projects.by_folder[folder]
            self._libraries[folder] = Libraries(*self.projects.gems_of(project))
        return self._libraries[folder]

    def _is_library(self, folder: str) -> bool:
        """Any application here may load one, so that even an undeclared use of it works."""
        project = self.projects.by_folder[folder]
        return bool(project.gem_names) and not project.is_application

    def is_run_alone(self, path: str) -> bool:
        """Whether it is a test, a migration, a task or a view, which no other file relies on."""
        if not path.endswith(".rb"):
            return True
        if path.endswith("test_helper.rb") or not _RUN_ALONE.search(path):
            return False
        return self.viewpoint_of(path).is_test or "db/" in path

    def root_of(self, path: str, constant: str) -> str | None:
        """The folder from which the file's path spells the constant, whatever the inflection."""
        folder = path.removesuffix(".rb")
        for part in reversed(constant.split("::")):
            folder, name = posixpath.split(folder)
            if squashed(name) != squashed(part) and self._inflections.get(name) != part:
                return None
        return folder

    def file_named_after(self, user: Viewpoint, constant: str) -> str | None:
        """The one file that an autoloader would load for it, whatever that file says."""
        files = []
        for path in self._by_stem.get(squashed(constant.rpartition("::")[2]), ()):
            root = self.root_of(path, constant)
            if root is not None and self.is_root(root) and self.sees(user, self.viewpoint_of(path)):
                files.append(path)
        return files[0] if len(files) == 1 else None

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for path in self.paths:
            stem = posixpath.basename(path).removesuffix(".rb")
            paths.setdefault(squashed(self._inflections.get(stem, stem)), []).append(path)
        return paths

    def is_root(self, folder: str) -> bool:
        """Whether an autoloader, or `require`, starts there."""
        return folder in self._roots or bool(_USUAL_ROOT.search(folder))


def _folder_apart(path: str) -> str:
    found = _TEMPLATES.search(path)
    if found is None:
        sources = _SOURCES.search(path)
        found = _FOLDER_APART.search(path, 0, sources.start() + 1 if sources else len(path))
    return path[: found.end()] if found else ""

"""The gems, engines and applications of a repository."""

import posixpath
from dataclasses import dataclass, field

from archline.checker.files.paths import beside, folders_above, joined
from archline.checker.languages.ruby.forms import RubyCodebase
from archline.checker.languages.ruby.gemfiles import read_gemfile, read_lock
from archline.checker.languages.support.manifests import read_manifest
from archline.checker.languages.support.places import Manifests, has_folder

_GEMFILES = ("Gemfile", "gems.rb")
_LOCKS = ("Gemfile.lock", "gems.locked")
_APPLICATION = "config/application.rb"


@dataclass
class Project:
    """A folder with a gemspec, a Gemfile or a Rails application. A pack is a part of one."""

    folder: str
    is_application: bool = False
    gem_names: list[str] = field(default_factory=list)  # its own
    require_paths: list[str] = field(default_factory=list)
    needed_gems: set[str] = field(default_factory=set)
    needed_folders: list[str] = field(default_factory=list)


class Projects:
    def __init__(self, codebase: RubyCodebase) -> None:
        self._codebase = codebase
        self.by_folder = {"": Project("")}
        self._by_gem: dict[str, list[Project]] = {}
        self._nearest: dict[str, Project] = {}
        self._related: dict[str, dict[str, Project]] = {}
        endings = [f"/{name}" for name in (*_GEMFILES, *_LOCKS, _APPLICATION)]
        for path in Manifests(codebase, ".gemspec", *endings).paths:
            if self._is_manifest(path):
                self._read(path)
        for project in list(self.by_folder.values()):
            self._add_path_gems(project)
        for project in self.by_folder.values():
            project.require_paths = project.require_paths or [joined(project.folder, "lib")]
            for name in project.gem_names:
                self._by_gem.setdefault(name, []).append(project)

    def _is_manifest(self, path: str) -> bool:
        """Ordinary code may have the name of one."""
        rooted = f"/{path}"
        if is_installed(path) or "/templates/" in rooted:
            return False
        if rooted.endswith("/gems.rb"):
            return path == "gems.rb" or self._codebase.tree.has(beside(path, "gems.locked"))
        return not (path.endswith(_APPLICATION) and "/lib/" in rooted)

    def _at(self, folder: str) -> Project:
        return self.by_folder.setdefault(folder, Project(folder))

    def _read(self, path: str) -> None:
        folder, name = posixpath.split(path)
        if name == "application.rb":
            self._at(posixpath.dirname(folder)).is_application = True
        elif name.endswith(".gemspec"):
            self._read_gemspec(self._at(folder), path)
        else:
            read = read_lock if name in _LOCKS else read_gemfile
            gems = read_manifest(self._codebase, path, read)
            project = self._at(folder)
            if gems:
                project.needed_gems.update(gems.names)
                project.needed_folders += [joined(folder, each) for each in gems.folders]

    def _read_gemspec(self, project: Project, path: str) -> None:
        parsed = self._codebase.parsed(path)
        if parsed.fault and not self._codebase.is_test(path):
            self._codebase.report_unreadable(path, *parsed.fault)
        project.gem_names.append(posixpath.basename(path).removesuffix(".gemspec"))
        for declared in parsed.declarations:
            if declared.kind == "gem_name" and declared.name not in project.gem_names:
                project.gem_names.append(declared.name)
            elif declared.kind == "gem_dependency":
                project.needed_gems.add(declared.name)
            elif declared.kind == "require_path":
                project.require_paths.append(joined(project.folder, declared.name))

    def _add_path_gems(self, project: Project) -> None:
        """Bundler takes a folder for a gem even if it has no gemspec."""
        for folder in project.needed_folders:
            if has_folder(self._codebase, joined(folder, "lib")):
                gem = self._at(folder)
                gem.gem_names = gem.gem_names or [posixpath.basename(folder)]

    def of(self, path: str) -> Project:
        folder = posixpath.dirname(path)
        if folder not in self._nearest:
            nearest = next(filter(self.by_folder.__contains__, folders_above(path)))
            self._nearest[folder] = self.by_folder[nearest]
        return self._nearest[folder]

    def related(self, start: Project) -> dict[str, Project]:
        """By folder, the nearest first: the project, what it needs, and the projects around it."""
        if start.folder not in self._related:
            related = self._related[start.folder] = {}
            queue = [start]
            for project in queue:
                if project.folder not in related:
                    related[project.folder] = project
                    queue += self._needed_by(project)
                    if project.folder:
                        queue.append(self.of(project.folder))
        return self._related[start.folder]

    def _needed_by(self, project: Project) -> list[Project]:
        needed = [self.by_folder[each] for each in project.needed_folders if each in self.by_folder]
        by_path = {name for gem in needed for name in gem.gem_names}
        for name in sorted(project.needed_gems - by_path):
            for gem in self._by_gem.get(name, ()):
                if not self._codebase.is_test(joined(gem.folder, "Gemfile")):
                    needed.append(gem)
        return needed

    def gems_of(self, project: Project) -> tuple[set[str], set[str]]:
        """The names of the gems that it has: those in the repository, and the others."""
        names: set[str] = set()
        own: set[str] = set()
        for related in self.related(project).values():
            names |= related.needed_gems
            own.update(related.gem_names)
        return own, names - own


def is_installed(path: str) -> bool:
    """Whether it lies where Bundler or npm put others' code."""
    rooted = f"/{path}"
    return any(each in rooted for each in ("/vendor/bundle/", "/vendor/cache/", "/node_modules/"))

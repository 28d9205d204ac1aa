"""The file that a `require`, an `autoload` or a `load` leads to."""

import posixpath
import re
from functools import lru_cache

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import beside, folders_above, joined
from archline.checker.languages.api import Target
from archline.checker.languages.ruby.forms import Written
from archline.checker.languages.ruby.layout import Layout, Viewpoint
from archline.checker.languages.ruby.standard import is_standard
from archline.checker.languages.support.ignored_files import IgnoredFiles
from archline.checker.languages.support.loading.path_templates import APPLICATION, is_literal
from archline.checker.languages.support.places import (
    file_at,
    first_file,
    target_at,
    under_each,
)

_NATIVE = (".so", ".bundle", ".dll", ".jar")
_RAILS_ROOT = re.compile(r"(?:^|/)app/(?!assets/|javascript/|views/)[^/]+(?:/concerns)?(?=/)")
_BUILDS_OF_EXTENSIONS = ("/extconf.rb", "/mkrf_conf.rb")
_SHARED_FOLDERS = ("generators", "tasks")  # each gem may add to these


class LoadPath:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._codebase = layout.codebase
        self._ignored = IgnoredFiles(layout.codebase.tree)
        self._ruby_files = set(layout.paths)
        self._ruby_folders: set[str] = set()
        for folder in set(map(posixpath.dirname, layout.paths)):
            self._ruby_folders.update([folder, *folders_above(folder)])
        self._folders: dict[Viewpoint, tuple[list[str], list[str]]] = {}

    def target(self, path: str, written: Written) -> Target | None:
        usage = written.detail
        if usage.value.endswith(_NATIVE):
            return None  # it is built, and is in no repository
        file = usage.value
        if usage.form == "require" and not file.endswith(".rb"):
            file += ".rb"
        target: Target | None
        if is_literal(file) and not file.startswith(("./", "../", "/", "~")):
            target = self._searched(path, file)
        else:
            target = self._placed(path, file, written.name)
        if target is None or target.kind != "unresolved":
            return target
        if usage.is_optional:
            return None
        place = target.expected_at
        if place and (self._ignored.has(place) or self._may_be_built(path, file)):
            return None
        return target

    def _placed(self, path: str, file: str, name: str) -> Target | None:
        place = self._layout.place_of(path, file)
        if file.startswith("~") or (file.startswith("/") and is_literal(file)):
            return Target("external", name)
        if is_literal(file):  # from the working folder, which for a script may be its own
            found = first_file(self._codebase, [place, beside(path, file)])
            return found or target_at(self._codebase, place, name)
        if APPLICATION in file and not self._layout.projects.of(path).is_application:
            return file_at(self._codebase, place)  # it runs in whichever application installs it
        return target_at(self._codebase, place, name)

    def _searched(self, path: str, file: str) -> Target:
        viewpoint = self._layout.viewpoint_of(path)
        added = self._layout.folders_added_by(path)
        own, others = self._folders_for(viewpoint)
        folders = [*added, *own, *_usual_folders(posixpath.dirname(path), viewpoint.is_test)]
        name = file.removesuffix(".rb")
        parts = name.split("/")
        libraries = self._layout.libraries_of(viewpoint.project)
        is_library = is_standard(name) or libraries.has_namespace(name)
        for place in self._files_under(folders, file):
            # A file that requires its own name means the library that it stands in front of.
            # So does any file, where a model has a library's name.
            if place != path and not (is_library and _RAILS_ROOT.search(place)):
                return Target("file", place)
        if is_library or libraries.has_gem_for(parts) or parts[0] in _SHARED_FOLDERS:
            return Target("external", name)
        if libraries.has_namespace(parts[0]) and not self._is_under_own_gem(path, name):
            return Target("external", name)
        found = self._files_under(others, file)
        if len(found) == 1:
            return Target("file", found[0])
        if found:
            return Target("unresolved", name)
        own_place = self._place_in_own_folder(folders, file)
        if own_place and own_place != path:
            return Target("unresolved", name, own_place)
        return self._in_submodule(viewpoint, parts[0]) or Target("external", name)

    def _files_under(self, folders: list[str], file: str) -> list[str]:
        if "./" in file or "//" in file:
            return list(filter(self._codebase.tree.has, under_each(folders, file)))
        places = [f"{folder}/{file}".lstrip("/") for folder in folders]  # much the quicker
        return list(filter(self._ruby_files.__contains__, places))

    def _place_in_own_folder(self, folders: list[str], file: str) -> str:
        """Where a missing file would be, if its first folder is on the load path."""
        first, separator, _ = file.partition("/")
        if not separator:
            return ""
        places = []
        for folder in folders:
            start = f"{folder}/{first}".lstrip("/")
            if start in self._ruby_folders or f"{start}.rb" in self._ruby_files:
                places.append(joined(folder, file))
        in_a_folder = [each for each in places if posixpath.dirname(each) in self._ruby_folders]
        return next(iter(in_a_folder + places), "")

    def _is_under_own_gem(self, path: str, name: str) -> bool:
        """As `rack/attack/cache` is in the gem `rack-attack`."""
        names = self._layout.projects.of(path).gem_names
        return name.startswith(tuple(f"{gem.replace('-', '/')}/" for gem in names))

    def _in_submodule(self, viewpoint: Viewpoint, first: str) -> Target | None:
        for folder in self._layout.projects.by_folder[viewpoint.project].needed_folders:
            submodule = self._codebase.submodule_holding(folder)
            if submodule and posixpath.basename(folder) == first:
                return Target("file", submodule)
        return None

    def _folders_for(self, viewpoint: Viewpoint) -> tuple[list[str], list[str]]:
        """The load path in its order, and the folders of the other gems in the repository."""
        if viewpoint not in self._folders:
            layout = self._layout
            projects = layout.projects
            related = projects.related(projects.by_folder[viewpoint.project])
            own = []
            for project in related.values():
                if viewpoint.is_test and project.folder in (viewpoint.project, ""):
                    own += under_each([project.folder], "spec", "test")
                own += project.require_paths + self._rails_roots.get(project.folder, [])
            for place, folders in layout.added_folders.items():
                if place.project in related and layout.sees(viewpoint, place):
                    own += folders
            others = []
            for folder, project in projects.by_folder.items():
                place = layout.viewpoint_of(joined(folder, "lib/any.rb"))
                if folder not in related and layout.sees(viewpoint, place):
                    others += project.require_paths
            self._folders[viewpoint] = (list(dict.fromkeys(own)), others)
        return self._folders[viewpoint]

    @cached_property
    def _rails_roots(self) -> dict[str, list[str]]:
        """Each `app/*`, and the `lib` of each pack, by the folder of its project."""
        roots: dict[str, dict[str, None]] = {}
        for path in self._layout.paths:
            found = _RAILS_ROOT.search(path)
            viewpoint = self._layout.viewpoint_of(path)
            if found and "/lib/" not in f"/{path[: found.start()]}/":
                own = roots.setdefault(viewpoint.project, {})
                own[path[: found.end()]] = None
                own[joined(path[: found.start()], "lib")] = None
        return {project: list(folders) for project, folders in roots.items()}

    def _may_be_built(self, path: str, file: str) -> bool:
        """Whether the project compiles an extension that this may be."""
        name = posixpath.basename(file).removesuffix(".rb")
        words = self._extensions.get(self._layout.projects.of(path).folder, set())
        return bool(words) and (name in words or bool(re.search(r"(?:^|_)(?:ext|native)$", name)))

    @cached_property
    def _extensions(self) -> dict[str, set[str]]:
        """What extensions may be called, after their folders and build scripts, by project."""
        words: dict[str, set[str]] = {}
        for path in self._layout.paths:
            if path.endswith(_BUILDS_OF_EXTENSIONS):
                own = words.setdefault(self._layout.projects.of(path).folder, set())
                own.update(path.split("/"))
                for declared in self._codebase.declarations(path):
                    if declared.kind == "extension":
                        own.add(posixpath.basename(declared.name))
        return words


@lru_cache(maxsize=64)
def _usual_folders(start: str, is_test: bool) -> list[str]:
    """Those that `-I` would add for a folder's files, as in a pack, or with no manifest."""
    folders = []
    for folder in folders_above(joined(start, "any.rb")):
        if is_test and posixpath.basename(folder) in ("spec", "test"):
            folders.append(folder)
        if "/lib/" not in f"/{folder}/":
            folders.append(joined(folder, "lib"))
    return folders

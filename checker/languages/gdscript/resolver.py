"""Where the paths and the names in a script or a scene lead."""

from collections.abc import Iterator
from functools import cache

from archline.checker.files.paths import beside, is_outside, joined
from archline.checker.languages.api import Codebase, Target, WrittenImport
from archline.checker.languages.gdscript.facts import Declaration, Reference
from archline.checker.languages.gdscript.projects import Project, Projects
from archline.checker.languages.support.citing import WholeFileResolver
from archline.checker.languages.support.ignored_files import IgnoredFiles
from archline.checker.languages.support.name_index import NameIndex
from archline.checker.languages.support.places import file_at, has_folder

RES = "res://"
_MOST_BASES = 50  # each name of a script is sought in all of them


class Resolver(WholeFileResolver[Reference]):
    def __init__(self, codebase: Codebase[Reference, Declaration]) -> None:
        self._codebase = codebase
        self._ignored = IgnoredFiles(codebase.tree)
        self.projects = Projects(codebase)
        self._base_of = cache(self._find_base)
        self._members_of = cache(self._read_members)

    def links(self, path: str) -> Iterator[tuple[WrittenImport[Reference], Target]]:
        """What is needed at once comes first, so that a later `load` does not stand for it."""
        imports = self._codebase.parsed(path).imports
        for written in sorted(imports, key=lambda written: written.detail.form == "load"):
            target = self._target(path, written)
            if target and not self._is_inherited(path, written):
                yield written, target

    def file_named(self, path: str, name: str, is_at_run_time: bool = False) -> str | None:
        """The file that a path in the file `path` names, whether it is there or not."""
        root = self.projects.root_of(path)
        name, _, _ = name.partition("::")  # a resource inside a file
        if name.startswith(RES):
            return joined(root, name.removeprefix(RES).lstrip("/"))
        if not name or ":" in name or name.startswith("/"):
            return None
        has = self._codebase.tree.has
        if is_at_run_time and (has(joined(root, name)) or not has(beside(path, name))):
            return joined(root, name)
        return beside(path, name)

    def _target(self, path: str, written: WrittenImport[Reference]) -> Target | None:
        project = self.projects.of(path)
        name = written.name
        if written.detail.is_path:
            return self._of_path(path, name, written.detail)
        autoload = project.autoloads.get(name, "")
        if autoload.startswith("*") or (autoload and written.detail.form == "node"):
            return self._of_path(path, autoload.removeprefix("*"), Reference("load"))
        if written.detail.form == "name":
            return self._one_of(project.classes, path, name)
        return None

    def _one_of(self, index: NameIndex, path: str, name: str) -> Target | None:
        """Godot allows a name once in a project, so it counts even in what looks like a test."""
        files = index.files(name)
        if len(files) == 1:
            return Target("file", files[0])
        return index.target(path, name)

    def _of_path(self, path: str, name: str, reference: Reference) -> Target | None:
        project = self.projects.of(path)
        if name.startswith("uid://"):
            if name in project.uids or project.has_binary_resources:
                return self._one_of(project.uids, path, name)
            return Target("unresolved", name)
        file = self.file_named(path, name, reference.form == "load")
        if file is None or is_outside(file):
            return None
        target = file_at(self._codebase, file)
        if target is None and reference.uid:
            target = self._one_of(project.uids, path, reference.uid)
        if reference.form == "load" and not name.startswith(RES):
            return target  # a script's own `load` or `change_scene` may take any word
        return target or self._missing(project, name, file)

    def _missing(self, project: Project, name: str, file: str) -> Target | None:
        """An add-on that is not committed is an outside package. What Godot imports is not kept."""
        inside = file.removeprefix(project.root).removeprefix("/")
        first, _, rest = inside.partition("/")
        addon, _, _ = rest.partition("/")
        folder_of_addon = joined(project.root, f"addons/{addon}")
        if first == "addons" and not has_folder(self._codebase, folder_of_addon):
            return Target("external", rest)
        is_imported = first in (".godot", ".import") or file.endswith(".translation")
        if is_imported or self._ignored.has(file):
            return None
        return Target("unresolved", name, file)

    def _is_inherited(self, path: str, written: WrittenImport[Reference]) -> bool:
        """Whether a name is a member of a script that this one extends, which hides any other."""
        if written.detail.form != "name" or written.detail.is_base:
            return False
        seen = {path}
        base = self._base_of(path)
        while base is not None and base not in seen:  # scripts may extend one another in a ring
            if len(seen) > _MOST_BASES:
                cause = f"it has more than {_MOST_BASES} base scripts"
                self._codebase.report_unreadable(path, 1, cause)
                break
            if written.name in self._members_of(base):
                return True
            seen.add(base)
            base = self._base_of(base)
        return False

    def _find_base(self, path: str) -> str | None:
        """The script that this one extends."""
        for written in self._codebase.parsed(path).imports:
            if written.detail.is_base:
                base = self._target(path, written)
                if base and base.kind == "file" and base.name.endswith(".gd"):
                    return base.name
        return None

    def _read_members(self, path: str) -> set[str]:
        declarations = self._codebase.declarations(path)
        return {each.name for each in declarations if each.kind == "member"}

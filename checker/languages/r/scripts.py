"""Where the paths in R code lead. They start at the working folder, which no file states."""

from posixpath import basename, dirname

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import beside, folders_above, is_outside, joined
from archline.checker.languages.api import Target
from archline.checker.languages.r.packages import Packages, R
from archline.checker.languages.r.strings import INSTALLED, PROJECT, TESTS
from archline.checker.languages.support.loading.loads import Load, loaded_file
from archline.checker.languages.support.loading.module_paths import ModulePaths
from archline.checker.languages.support.places import Manifests, target_at

_MARKS_OF_A_PROJECT = (
    ".Rproj",
    "/.here",
    "/DESCRIPTION",
    "/renv.lock",
    "/_targets.R",
    "/rhino.yml",
)
_ENDINGS_OF_MODULES = (".R", ".r", "/__init__.R", "/__init__.r")


class Scripts:
    def __init__(self, codebase: R, packages: Packages) -> None:
        self._codebase = codebase
        self._packages = packages
        self._projects = Manifests(codebase, *_MARKS_OF_A_PROJECT)
        self._modules = ModulePaths(codebase, _ENDINGS_OF_MODULES)

    def sourced(self, path: str, load: Load) -> Target:
        if load.value.startswith(INSTALLED):
            return self._installed(path, load)
        project = self._projects.folder_above(path) or ""
        for marker, folder in ((PROJECT, "."), (TESTS, "tests/testthat")):
            if load.value.startswith(marker):
                from_project = load._replace(value=joined("", folder + load.value[len(marker) :]))
                return loaded_file(self._codebase, path, from_project, [project])
        found = loaded_file(self._codebase, path, load, self._working_folders(path, load.value))
        nearby = loaded_file(self._codebase, path, load, [dirname(path)])
        if nearby.kind == "file" and nearby != found and path in self._entered:
            return nearby
        return found

    def box_module(self, path: str, load: Load) -> Target:
        name = load.value
        if name.startswith("."):
            stem = beside(path, name)
            found = self._modules.find(stem or ".", [""])
            return found or target_at(self._codebase, f"{stem}.R", name)
        roots = self._working_folders(path, name)
        found = self._modules.find(name, roots)
        if found:
            return found
        expected_at = self._modules.expected_at(name, roots, lambda prefix: False)
        if expected_at is None:
            return Target("external", name)
        return Target("unresolved", name, expected_at)

    def _installed(self, path: str, load: Load) -> Target:
        name, _, inner = load.value.removeprefix(INSTALLED).partition("/")
        package = self._packages.named(name, path)
        if package is None:
            return Target("external", name)
        folders = [joined(package.folder, "inst")]
        return loaded_file(self._codebase, path, load._replace(value=inner), folders)

    def _working_folders(self, path: str, written: str) -> list[str]:
        """From the likeliest. Shiny and testthat change to their own folder."""
        project = self._projects.folder_above(path) or ""
        above = folders_above(path)
        inside = above[: above.index(project) + 1]
        entered = [each for each in inside if self._is_entered_by_a_tool(each)]
        # From further out, only a path that leads back into the project is believed.
        outside = [each for each in above if f"{joined(each, written)}/".startswith(f"{project}/")]
        if is_outside(joined(project, written)):
            return inside
        return [*entered, project, *inside, *outside]

    def _is_entered_by_a_tool(self, folder: str) -> bool:
        return basename(folder) == "testthat" or self._packages.app_in(folder) is not None

    @cached_property
    def _entered(self) -> set[str]:
        """The files that are sourced with `chdir = TRUE`, and so run in their own folder."""
        files = set()
        for path in self._codebase.paths:
            for written in self._codebase.parsed(path).imports:
                load = written.detail
                if load.kind == "file with chdir":
                    load = load._replace(value=load.value.replace(PROJECT, "."))
                    folders = self._working_folders(path, load.value)
                    files.add(loaded_file(self._codebase, path, load, folders).name)
        return files

"""Which roots of a search path a top-level name may come from, where several things have it."""

import sys
from typing import TYPE_CHECKING

from archline.canonical.base.cached import cached_property
from archline.checker.languages.python.folders import inside, is_below
from archline.checker.languages.python.layout import Layout
from archline.checker.languages.python.manifests import Root
from archline.checker.languages.python.search_paths import SearchPath
from archline.checker.languages.python.statements import PythonCodebase

if TYPE_CHECKING:
    from archline.checker.languages.python.requirements import Requirement

# With those that some supported Python has and another has not, so that all give one answer.
STANDARD_MODULES = sys.stdlib_module_names | set(
    "aifc annotationlib asynchat asyncore audioop cgi cgitb chunk compression crypt distutils "
    "imghdr imp lib2to3 mailcap msilib nis nntplib ossaudiodev pipes smtpd sndhdr spwd sunau "
    "telnetlib uu xdrlib".split()
)
# These are loaded before any folder is searched, so no file can stand in for them.
_PRELOADED = {"__main__", "abc", "builtins", "codecs", "io", "os", "site", "stat", "sys", "time"}


class Precedence:
    """With `shuns_tests`, the importer is no test, and so never means a test's double.

    `script` is the importer's path, if it states its own requirements.
    """

    def __init__(
        self,
        codebase: PythonCodebase,
        layout: Layout,
        search: SearchPath,
        *,
        shuns_tests: bool,
        script: str,
    ) -> None:
        self._codebase = codebase
        self._layout = layout
        self._search = search
        self._shuns_tests = shuns_tests
        self._script = script
        self._roots: dict[str, list[Root]] = {}

    def roots_for(self, top: str) -> list[Root]:
        """The roots that offer a top-level name, in the order that they are searched."""
        if top not in self._roots:
            candidates = self._search.roots_that_may_have(top)
            roots = [root for root in candidates if self._offers(root, top)]
            if self._shuns_tests:
                roots = self._without_doubles(roots, top)
            self._roots[top] = roots
        return self._roots[top]

    def is_installed(self, top: str) -> bool:
        """Whether the name is the standard library's, or is required from outside."""
        if top in STANDARD_MODULES:
            return True
        if self._script and self._layout.dependencies.is_outside_among(self._required, top):
            return True
        if not self._layout.manifests:
            return False
        return self._layout.dependencies.is_from_outside(self._search.folder, top)

    @cached_property
    def _required(self) -> "dict[str, Requirement]":
        from archline.checker.languages.python.scripts import required_by_script  # few need it

        return required_by_script(self._codebase, self._script)

    def _offers(self, root: Root, top: str) -> bool:
        is_first = root in self._search.first
        if root.package:
            return root.package.partition(".")[0] == top and (
                is_first or not self.is_installed(top)
            )
        file, folder = self._layout.look_up(root.folder, top)
        if not file:
            # A namespace package loses to a regular one, wherever that is.
            return folder is not None and not self.is_installed(top)
        if top in _PRELOADED:
            return False
        if is_first and top in self._layout.modules[root.folder]:
            return True
        if not self.is_installed(top):
            return True
        if top in self._layout.modules[root.folder]:
            return root.folder == self._search.folder and self._holds_scripts
        # A git submodule on the path is the required library itself, unless that has a URL.
        if top in STANDARD_MODULES or not is_first:
            return False
        return not self._layout.dependencies.is_remote(self._search.folder, top)

    @cached_property
    def _holds_scripts(self) -> bool:
        """Scripts hide installed modules from each other. Those of a namespace package do not."""
        folder = self._search.folder
        if not self._search.is_guessed:
            return False
        if any(root.folder != folder for root in self._layout.source_roots_around(folder)):
            return False
        return not self._is_used_as_package(folder)

    def _is_used_as_package(self, folder: str) -> bool:
        """Whether a file in the folder has a relative import, or one that names the folder."""
        _, _, folder_name = folder.rpartition("/")
        for file in self._layout.files_in(folder):
            for written in self._codebase.parsed(file).imports:
                if written.name.startswith(".") or folder_name in written.name.split("."):
                    return True
        return False

    def _without_doubles(self, roots: list[Root], top: str) -> list[Root]:
        """The roots with those last whose module is a test's, less those that only tests search."""
        real = []
        doubles = []
        for root in roots:
            file, folder = self._layout.look_up(root.folder, "" if root.package else top)
            if self._codebase.is_test(file or inside(folder or "", "__init__.py")):
                doubles.append(root)
            else:
                real.append(root)
        if real:
            return real + doubles  # these may still add to a namespace package
        return [root for root in doubles if not self._is_only_for_tests(root)]

    def _is_only_for_tests(self, root: Root) -> bool:
        if root.package or root in self._search.required:
            return False
        if is_below(f"{self._search.folder}/", root.folder):
            return False
        return self._codebase.is_test(inside(root.folder, "__init__.py"))

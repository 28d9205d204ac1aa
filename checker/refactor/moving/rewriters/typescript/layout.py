"""The packages and configs of one tree, as the reader of TypeScript sees them."""

import posixpath

from archline.checker.languages.scanner import Scanner
from archline.checker.languages.typescript.files import Files
from archline.checker.languages.typescript.names import is_built_in, split_name
from archline.checker.languages.typescript.packages import Packages
from archline.checker.languages.typescript.resolver import Resolver
from archline.checker.languages.typescript.tools import Tools
from archline.checker.languages.typescript.tsconfigs import Tsconfigs
from archline.checker.languages.typescript.workspaces import Workspaces


class Layout:
    def __init__(self, scanner: Scanner) -> None:
        codebase = scanner.codebase_of("typescript")
        self.resolve = Resolver(codebase).resolve
        self.files = Files(codebase)
        self.workspaces = Workspaces(self.files)
        self.tsconfigs = Tsconfigs(self.files, self.workspaces)
        self.packages = Packages(self.files, self.tsconfigs)
        self._tools = Tools(self.files, self.workspaces)

    def by_bundler(self, path: str, name: str) -> list[str]:
        """Where a name leads by the aliases of bundlers, most of which ignore a tsconfig."""
        is_test = self.files.codebase.is_test(path)
        files = []
        for alias in self._tools.aliases_for(name, posixpath.dirname(path), is_test):
            files += [self.packages.at(place, typed=False) for place in alias.places]
        return list(filter(None, files))

    def is_from_outside(self, path: str, name: str) -> bool:
        """Whether Node would take a name for a built-in or an installed package."""
        package, _ = split_name(name)
        folder = posixpath.dirname(path)
        if self.workspaces.folder_of(package, folder) is not None:
            return False
        return is_built_in(package) or self.workspaces.is_installed(package, folder)

    def package_of(self, path: str) -> str:
        """The folder of the nearest package.json, or else the root."""
        manifests = self.files.above(posixpath.dirname(path), "package.json")
        if not manifests:
            return ""
        return posixpath.dirname(manifests[0])

"""The packages and configs of one tree, as the reader of TypeScript sees them."""

import posixpath

from archline.checker.languages.scanner import Scanner
from archline.checker.languages.typescript.files import Files
from archline.checker.languages.typescript.packages import Packages
from archline.checker.languages.typescript.resolver import Resolver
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

    def package_of(self, path: str) -> str:
        """The folder of the nearest package.json, or else the root."""
        manifests = self.files.above(posixpath.dirname(path), "package.json")
        if not manifests:
            return ""
        return posixpath.dirname(manifests[0])

"""The packages and configs of one tree, as the reader of TypeScript sees them."""

import posixpath

from archline.checker.languages.scanner import Scanner
from archline.checker.languages.typescript.aliases.tools import Tools
from archline.checker.languages.typescript.files import DENO_CONFIGS, Files
from archline.checker.languages.typescript.forms import Written
from archline.checker.languages.typescript.names import is_built_in, split_name
from archline.checker.languages.typescript.packages import Packages
from archline.checker.languages.typescript.resolver import Resolver
from archline.checker.languages.typescript.tsconfigs import Tsconfigs
from archline.checker.languages.typescript.workspaces import Workspaces

TYPED_SUFFIXES = (".ts", ".tsx", ".mts", ".cts")
SCRIPT_SUFFIXES = (".js", ".jsx", ".mjs", ".cjs")
_MODES_OF_NODE = ("node16", "node18", "node20", "nodenext")


class Layout:
    def __init__(self, scanner: Scanner) -> None:
        codebase = scanner.codebase_of("typescript")
        resolver = Resolver(codebase)
        self.resolve = resolver.resolve
        self.folder_named = resolver.folder_named
        self._resolve_without_guess = Resolver(codebase, guesses=False).resolve
        self.files = Files(codebase)
        self.workspaces = Workspaces(self.files)
        self.tsconfigs = Tsconfigs(self.files, self.workspaces)
        self.packages = Packages(self.files, self.tsconfigs)
        self._tools = Tools(self.files, self.workspaces)

    def is_guessed(self, path: str, written: Written) -> bool:
        """Whether an import leads to its file only by way of a build, or of a lenient bundler."""
        return self.resolve(path, written) != self._resolve_without_guess(path, written)

    def package_named(self, path: str, name: str) -> str:
        """The package of the repository that a name starts with, or else ""."""
        package, _ = split_name(name)
        if self.workspaces.folder_of(package, posixpath.dirname(path)) is None:
            return ""
        return package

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

    def is_compiled(self, path: str) -> bool:
        """Whether a tsconfig or a jsconfig takes a file in."""
        config = self.tsconfigs.governing(path)
        if not config.path or not config.includes(path):
            return False
        if path.endswith(SCRIPT_SUFFIXES):
            is_allowed = config.value("allowJs") or config.value("checkJs")
            return bool(is_allowed) or config.path.endswith("jsconfig.json")
        return path.endswith(TYPED_SUFFIXES)

    def compiles_for_node(self, path: str) -> bool:
        """Whether the compiler holds a file to Node's rules for modules."""
        config = self.tsconfigs.governing(path)
        mode = config.value("moduleResolution") or config.value("module")
        return str(mode).lower() in _MODES_OF_NODE and self.is_compiled(path)

    def is_for_deno(self, path: str) -> bool:
        return bool(self.files.above(posixpath.dirname(path), *DENO_CONFIGS))

    def may_name_sources(self, path: str) -> bool:
        """Whether a file's imports may end in `.ts`."""
        config = self.tsconfigs.governing(path)
        options = ("allowImportingTsExtensions", "rewriteRelativeImportExtensions")
        return any(map(config.value, options)) or self.is_for_deno(path)

    def is_module(self, path: str) -> bool:
        """Whether Node takes a file, or what is compiled from it, for an ES module."""
        if path.endswith((".mjs", ".mts", ".cjs", ".cts")):
            return path.endswith((".mjs", ".mts"))
        return self.type_of_package(path) == "module"

    def type_of_package(self, path: str) -> object:
        return self.files.package_json(self.package_of(path)).get("type")

    def package_of(self, path: str) -> str:
        """The folder of the nearest package.json, or else the root."""
        manifests = self.files.above(posixpath.dirname(path), "package.json")
        if not manifests:
            return ""
        return posixpath.dirname(manifests[0])

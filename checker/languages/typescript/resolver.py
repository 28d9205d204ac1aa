"""Where a module name leads, in the order that the TypeScript compiler looks."""

import posixpath
import re
from functools import cache, partial

from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.api import Codebase, Target
from archline.checker.languages.support.manifests import as_table
from archline.checker.languages.typescript.aliases.alias import Alias
from archline.checker.languages.typescript.aliases.tools import Tools
from archline.checker.languages.typescript.bare_names import BareNames
from archline.checker.languages.typescript.entries import mapped
from archline.checker.languages.typescript.files import DECLARATION_ENDINGS, Files
from archline.checker.languages.typescript.forms import Detail, Written
from archline.checker.languages.typescript.names import (
    can_only_be_alias,
    has_scheme,
    is_built_in,
    is_relative,
    split_name,
    without_bundler_syntax,
)
from archline.checker.languages.typescript.packages import Packages
from archline.checker.languages.typescript.places import Places, unresolved
from archline.checker.languages.typescript.request import Request
from archline.checker.languages.typescript.tsconfigs import Tsconfig, Tsconfigs
from archline.checker.languages.typescript.workspaces import Workspaces

# SvelteKit and React Router write these for each route, outside the repository's files.
_ROUTE_TYPES = r"(?:^|/)(?:\$types(?:\.d)?(?:\.[jt]s)?$|\+types(?:/|$))"

_DECLARED_IN = {".js": ".d.ts", ".jsx": ".d.ts", ".mjs": ".d.mts", ".cjs": ".d.cts"}


class Resolver:
    def __init__(self, codebase: Codebase[Detail, None], *, guesses: bool = True) -> None:
        self._tree = codebase.tree
        self._files = Files(codebase)
        self._workspaces = Workspaces(self._files)
        self._tsconfigs = Tsconfigs(self._files, self._workspaces)
        self._packages = Packages(self._files, self._tsconfigs, guesses=guesses)
        self._places = Places(self._files, self._packages, self._workspaces)
        self._tools = Tools(self._files, self._workspaces)
        self._bare = BareNames(
            self._files, self._workspaces, self._packages, self._places, self._tools
        )
        self._is_test = codebase.is_test
        self._targets = cache(self._find_targets)

    def resolve(self, path: str, written: Written) -> list[Target]:
        form = written.detail
        request = Request(
            folder=posixpath.dirname(path),
            config=self._tsconfigs.governing(path),
            typed=written.type_only or path.endswith(DECLARATION_ENDINGS),
            is_require=form in ("require", "elsewhere") or path.endswith(".cts"),
            is_test=self._is_test(path),
        )
        if isinstance(form, list):
            from archline.checker.languages.typescript.selections import Selection  # it is rare

            selection = Selection(self._files, path, partial(self._folder_named, request))
            return selection.targets(written.name, form)

        name = written.name.replace("\\", "/")
        if form == "url":
            return self._at_url(name, path, request)
        if form == "elsewhere" and is_relative(name):
            return unresolved(written.name)
        if form == "reference":
            name = self._as_path(name)
        targets = self._targets(name, request)
        if targets[0].kind != "file" and not is_relative(name):
            targets = self._by_other_config(name, path, request) or targets
        if targets[0].kind == "unresolved":
            return [targets[0]._replace(name=written.name)]
        return targets

    def folder_named(self, path: str, name: str) -> str | None:
        """The folder that the start of a name means to a file. The start ends in a slash."""
        request = Request(
            folder=posixpath.dirname(path),
            config=self._tsconfigs.governing(path),
            typed=False,
            is_require=False,
            is_test=self._is_test(path),
        )
        return self._folder_named(request, name)

    def companions(self, path: str) -> list[str]:
        """A script's declaration file, and the reverse. An import leads to only one of the two."""
        files = []
        for script, declaration in _DECLARED_IN.items():
            if path.endswith(script):
                files.append(path.removesuffix(script) + declaration)
            elif path.endswith(declaration):
                files.append(path.removesuffix(declaration) + script)
        return list(filter(self._tree.has, files))

    def _as_path(self, name: str) -> str:
        """A URL from the importer as a module's name. It needs no `./`, but may be an alias."""
        if name.startswith("/") or has_scheme(name) or can_only_be_alias(name):
            return name
        return "./" + name

    def _at_url(self, name: str, importer: str, request: Request) -> list[Target]:
        """Only a file is imported. The URL of a folder does not stand for its index."""
        name = without_bundler_syntax(self._as_path(name))
        if has_scheme(name) or not posixpath.splitext(name)[1]:
            return []
        targets = self._targets(name, request)
        return [target for target in targets if target.kind == "file" and target.name != importer]

    def _by_other_config(self, name: str, importer: str, request: Request) -> list[Target]:
        """What the `paths` of a config such as tsconfig.app.json give for an unknown name."""
        configs = self._tsconfigs.others(request.folder, request.is_test)
        package, _ = split_name(name)
        if not configs or is_built_in(package):
            return []
        if self._workspaces.is_installed(package, request.folder):
            return []
        for config in configs:
            if config.may_build(importer):
                targets = self._targets(name, request._replace(config=config))
                if targets[0].kind != "external":
                    return targets
        return []

    def _find_targets(self, name: str, request: Request) -> list[Target]:
        targets = self._named(name, request)
        if targets[0].kind != "file":
            plain = without_bundler_syntax(name)
            if plain != name:
                return self._named(plain, request)
        return targets

    def _named(self, name: str, request: Request) -> list[Target]:
        if is_relative(name):
            return self._relative(name, request)
        targets = self._by_tsconfig(name, request)
        if not targets and name.startswith("#"):
            targets = self._private(name, request)
        return targets or self._by_tools(name, request) or self._bare.targets(name, request)

    def _relative(self, name: str, request: Request) -> list[Target]:
        places = _with_root_dirs(joined(request.folder, name), request.config)
        only_folders = posixpath.basename(name) in ("", ".", "..")
        targets = self._places.first_or_submodule(places, request, only_folders=only_folders)
        if targets:
            return targets
        _, is_installed, package = name.rpartition("/node_modules/")
        if is_installed:
            return [Target("external", package)]
        if re.search(_ROUTE_TYPES, name):
            return [Target("external", name)]
        return unresolved(name, places)

    def _by_tsconfig(self, name: str, request: Request) -> list[Target]:
        """What the tsconfig's `paths` gives, or else its `baseUrl`."""
        config = request.config
        alias = config.alias_for(name)
        if alias:
            places = config.places_of_alias(alias)
            fits_all = alias.key == "*"
        else:
            places = [joined(base, name) for base in config.places("baseUrl")]
            fits_all = True
        return self._at_places(name, places, fits_all, request)

    def _at_places(
        self, name: str, places: list[str], fits_all: bool, request: Request
    ) -> list[Target]:
        """What an alias finds. If it fits all names, a submodule does not take a package's."""
        targets = self._places.first(places, request)
        if targets or (fits_all and self._bare.is_from_outside(name, request)):
            return targets
        return self._places.submodule(places)

    def _by_tools(self, name: str, request: Request, *, again: bool = True) -> list[Target]:
        """What the aliases of a bundler, a framework or an import map give."""
        missed = []
        for alias in self._tools.aliases_for(name, request.folder, request.is_test):
            if alias.name == name:
                return self._bare.in_repository(name, request) or [Target("external", name)]
            if alias.name:
                return self._renamed(name, alias, request, again)
            targets = self._at_places(name, list(alias.places), alias.fits_all, request)
            if targets:
                return targets
            if not alias.fits_all:
                missed.append(alias)  # another config of the same folder may have it too
        if not missed:
            return []
        targets = self._bare.in_repository(name, request)
        if targets or self._bare.is_from_outside(name, request):
            return targets
        return unresolved(name, missed[0].places)

    def _renamed(self, name: str, alias: Alias, request: Request, again: bool) -> list[Target]:
        """Where a name leads that stands for another. Outside, it is known by both."""
        targets = []
        if again and can_only_be_alias(alias.name):
            targets = self._by_tools(alias.name, request, again=False)
        if not targets and not self._bare.is_from_outside(alias.name, request):
            targets = self._by_roots(alias.name, request)
        targets = targets or self._bare.targets(alias.name, request)
        if targets[0].kind != "external":
            return targets
        if has_scheme(alias.name) or split_name(alias.name)[0] == split_name(name)[0]:
            return [Target("external", name)]
        return [Target("external", name), *targets]

    def _by_roots(self, name: str, request: Request) -> list[Target]:
        for alias in self._tools.aliases_for(name, request.folder, request.is_test):
            targets = self._places.first(alias.places, request)
            if alias.fits_all and targets:
                return targets
        return []

    def _private(self, name: str, request: Request) -> list[Target]:
        """Where a `#name` leads, if the `imports` of the importer's package has it."""
        root = self._bare.package_folder(request)
        imports = as_table(self._files.package_json(root).get("imports"))
        places = []
        for entry in mapped(imports, name, request.conditions()):
            if not entry.startswith((".", "/")):
                return self._by_tsconfig(entry, request) or self._bare.targets(entry, request)
            file = self._packages.entry_of_map(root, [entry], request.typed)
            if file:
                return [Target("file", file)]
            places.append(joined(root, entry))
        if not places:
            return []
        return self._places.submodule(places) or unresolved(name, places)

    def _folder_named(self, request: Request, name: str) -> str | None:
        """The folder that a name means, which ends in a slash."""
        if is_relative(name):
            return joined(request.folder, name)
        if name.startswith("/"):
            return joined(self._bare.package_folder(request), name.lstrip("/"))
        places = []
        fit = request.config.alias_for(name)
        if fit:
            places += request.config.places_of_alias(fit)
        for alias in self._tools.aliases_for(name, request.folder, request.is_test):
            places += alias.places
        root = self._bare.package_folder(request)
        imports = as_table(self._files.package_json(root).get("imports"))
        for entry in mapped(imports, f"{name}file", request.conditions()):
            places.append(posixpath.dirname(joined(root, entry)))
        package, subpath = split_name(name)
        folder = self._workspaces.folder_of(package, request.folder)
        if folder is not None:
            places.append(joined(folder, subpath))
        existing = [place for place in places if self._files.has_folder(place)]
        return next(iter(existing + places), None)


def _with_root_dirs(place: str, config: Tsconfig) -> list[str]:
    """A path, and then the same path below each of the `rootDirs`, if it is below one."""
    roots = config.places("rootDirs")
    around = [root for root in roots if root == place or root in folders_above(place)]
    if not around:
        return [place]
    rest = place.removeprefix(max(around, key=len)).lstrip("/")
    places = [place]
    for root in roots:
        places.append(joined(root, rest))
    return places

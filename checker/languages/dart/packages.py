"""Which folder a package's name stands for, as `pub get` would settle it."""

from collections import ChainMap
from collections.abc import Mapping
from functools import cache, partial
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.dart.pubspecs import PUBSPEC, Dependencies, Pubspec
from archline.checker.languages.support.places import Manifests


class _Group(NamedTuple):
    """Packages that a workspace or Melos links to one another."""

    packages: Dependencies
    indirect: Dependencies  # what those depend on


class Packages:
    """A file's `home` is the folder of the nearest `pubspec.yaml`."""

    def __init__(self, codebase: AnyCodebase) -> None:
        self._codebase = codebase
        self._manifests = Manifests(codebase, f"/{PUBSPEC}")
        self.home_of = self._manifests.folder_above
        self.pubspec = cache(partial(Pubspec, codebase))
        self.seen_from = cache(self._seen_from)
        self._workspace = cache(self._packages_of_workspace)
        self._melos = cache(self._packages_of_melos)

    def namesakes(self, package: str) -> list[str]:
        """The folders of the repository's packages that have a name, less those of tests."""
        return self._folders_by_name.get(package, [])

    def _seen_from(self, home: str) -> Mapping[str, str | None]:
        """The packages that the manifests place for one. A group's members share its tables."""
        pubspec = self.pubspec(home)
        workspace = self._workspace(self._workspace_roots[home])
        by_melos = []
        for folder in folders_above(joined(home, PUBSPEC)):
            if folder == home or self.pubspec(folder).is_linked_by_melos(home):
                by_melos.append(self._melos(folder))
        # Each table overrules those after it.
        seen: ChainMap[str, str | None] = ChainMap({pubspec.name: home})
        seen.maps += [workspace.packages, pubspec.overrides]
        seen.maps += [group.packages for group in by_melos]
        seen.maps += [pubspec.dev_dependencies, pubspec.dependencies]
        listed = pubspec.dependencies | pubspec.dev_dependencies | pubspec.overrides
        seen.maps.append(self._indirect([seen[package] for package in listed], seen))
        seen.maps += [group.indirect for group in [workspace, *by_melos]]
        return seen

    def _indirect(
        self, folders: list[str | None], placed: Mapping[str, str | None]
    ) -> Dependencies:
        """What local packages depend on, besides what is `placed`. That can be imported too."""
        indirect: Dependencies = {}
        waiting = list(folders)
        while waiting:
            folder = waiting.pop()
            if folder is None or folder not in self._manifests.by_folder:
                continue
            for package, place in self.pubspec(folder).dependencies.items():
                if package not in placed and package not in indirect:
                    indirect[package] = place
                    waiting.append(place)
        return indirect

    def _group(self, packages: Dependencies) -> _Group:
        return _Group(packages, self._indirect(list(packages.values()), packages))

    @cached_property
    def _workspace_roots(self) -> dict[str, str]:
        """The root of each package's workspace. Workspaces nest, and most packages are alone."""
        roots: dict[str, str] = {}
        for home in sorted(self._manifests.by_folder, key=len):
            roots[home] = home
            for folder in folders_above(home):
                if folder != home and folder in roots and self.pubspec(folder).lists(home):
                    roots[home] = roots[folder]
                    break
        return roots

    @cached_property
    def _members_by_root(self) -> dict[str, list[Pubspec]]:
        members: dict[str, list[Pubspec]] = {}
        for home, root in self._workspace_roots.items():
            members.setdefault(root, []).append(self.pubspec(home))
        return members

    def _packages_of_workspace(self, root: str) -> _Group:
        """The members, and the overrides of each, which hold for them all."""
        packages: Dependencies = {}
        for member in self._members_by_root[root]:
            packages |= member.overrides
        for member in self._members_by_root[root]:
            packages[member.name] = member.folder
        return self._group(packages)

    def _packages_of_melos(self, root: str) -> _Group:
        packages: Dependencies = {}
        if self.pubspec(root).has_melos:
            for folder in filter(self.pubspec(root).is_linked_by_melos, self._manifests.by_folder):
                packages.setdefault(self.pubspec(folder).name, folder)
        return self._group(packages)

    @cached_property
    def _folders_by_name(self) -> dict[str, list[str]]:
        folders: dict[str, list[str]] = {}
        for folder in self._manifests.by_folder:
            if not self._codebase.is_test(joined(folder, PUBSPEC)):
                folders.setdefault(self.pubspec(folder).name, []).append(folder)
        return folders

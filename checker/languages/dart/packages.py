"""Which folder a package's name stands for, as `pub get` would settle it."""

from functools import cache, partial

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.dart.pubspecs import PUBSPEC, Dependencies, Pubspec
from archline.checker.languages.support.places import Manifests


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

    def _seen_from(self, home: str) -> Dependencies:
        """The packages that the manifests place for one. Each later source overrules the last."""
        pubspec = self.pubspec(home)
        seen = pubspec.dependencies | pubspec.dev_dependencies
        for folder in reversed(folders_above(joined(home, PUBSPEC))):
            if folder == home or self.pubspec(folder).is_linked_by_melos(home):
                seen |= self._melos(folder)
        seen |= pubspec.overrides
        seen |= self._workspace(self._workspace_roots[home])
        seen[pubspec.name] = home
        self._add_indirect(seen)
        return seen

    def _add_indirect(self, seen: Dependencies) -> None:
        """What a local package depends on can be imported too."""
        waiting = [folder for folder in seen.values() if folder in self._manifests.by_folder]
        while waiting:
            for package, folder in self.pubspec(waiting.pop()).dependencies.items():
                if package not in seen:
                    seen[package] = folder
                    if folder in self._manifests.by_folder:
                        waiting.append(folder)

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

    def _packages_of_workspace(self, root: str) -> Dependencies:
        """The members, and the overrides of each, which hold for them all."""
        packages: Dependencies = {}
        for member in self._members_by_root[root]:
            packages |= member.overrides
        for member in self._members_by_root[root]:
            packages[member.name] = member.folder
        return packages

    def _packages_of_melos(self, root: str) -> Dependencies:
        packages: Dependencies = {}
        if self.pubspec(root).has_melos:
            for folder in filter(self.pubspec(root).is_linked_by_melos, self._manifests.by_folder):
                packages.setdefault(self.pubspec(folder).name, folder)
        return packages

    @cached_property
    def _folders_by_name(self) -> dict[str, list[str]]:
        folders: dict[str, list[str]] = {}
        for folder in self._manifests.by_folder:
            if not self._codebase.is_test(joined(folder, PUBSPEC)):
                folders.setdefault(self.pubspec(folder).name, []).append(folder)
        return folders

"""Choosing among the modules that declare a package, where no search path leads to any."""

from collections.abc import Mapping
from posixpath import basename, dirname

from archline.checker.files.paths import folders_above
from archline.checker.languages.api import AnyCodebase, Target
from archline.checker.languages.perl.distributions import Distributions
from archline.checker.languages.support.loading.module_paths import is_product, one_of

_ENOUGH = 2  # files, to show that a name is unclear


class Candidates:
    """`roots` has each of the modules, with the folder under which it would be found."""

    def __init__(
        self, codebase: AnyCodebase, distributions: Distributions, roots: Mapping[str, str]
    ) -> None:
        self._distributions = distributions
        self._of_the_product: list[str] = []
        self._by_distribution: dict[str, list[str]] = {}  # the same
        # A module of a test or a sample is only for the code below these folders.
        self._by_folder: dict[str, list[str]] = {}
        for file, root in roots.items():
            if is_product(codebase, file) and not distributions.is_test(file):
                self._of_the_product.append(file)
                self._by_distribution.setdefault(distributions.folder_of(file), []).append(file)
            elif basename(root).endswith("lib") and dirname(root):
                self._by_folder.setdefault(dirname(root), []).append(file)
            else:
                self._by_folder.setdefault(root, []).append(file)

    def target_for(self, importer: str, name: str) -> Target | None:
        """Those of the importer's own distribution come first."""
        distribution = self._distributions.folder_of(importer)
        near = self._near(importer)
        files = [file for file in near if self._distributions.folder_of(file) == distribution]
        files += self._by_distribution.get(distribution, [])[:_ENOUGH]
        if not files:
            files = near + self._of_the_product[:_ENOUGH]
        if not files:
            return None
        return one_of(files, name)

    def _near(self, importer: str) -> list[str]:
        files = []
        for folder in folders_above(importer)[:-1]:
            files += self._by_folder.get(folder, [])
        if self._distributions.is_test(importer):
            return files
        return [file for file in files if not self._distributions.is_test(file)]

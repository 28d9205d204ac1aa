"""The code that `architectureRules` holds to its layers, with no diagram."""

from archline.canonical.base.cached import cached_property
from archline.checker.files.globs import any_covers, covered
from archline.checker.files.paths import joined
from archline.checker.files.renames import NO_RENAMES, Renames
from archline.checker.languages.resolution import Import
from archline.checker.languages.scanner import Scanner
from archline.checker.matrix import BOUNDARIES_FILE
from archline.checker.matrix.boundaries import Boundaries, PathLayer
from archline.checker.matrix.model import Matrix
from archline.checker.project.accounting import Account
from archline.checker.project.matrix_format import MATRIX_FORMAT
from archline.checker.project.ownership import places_expected_by, with_files_behind


class LayeredCode:
    """With `renames`, a file that has moved out of every layer stays in the one that it was in."""

    def __init__(
        self, boundaries: Boundaries, scanner: Scanner, renames: Renames = NO_RENAMES
    ) -> None:
        self.boundaries = boundaries
        old_paths = sorted(renames)
        # A file that several layers cover is in the first.
        layer_of: dict[str, PathLayer] = {}
        moved: dict[str, PathLayer] = {}
        for layer in boundaries.layers:
            for glob in layer.globs:
                for path in files_under(glob, scanner):
                    layer_of.setdefault(path, layer)
                for old_path in covered(joined("", glob), old_paths):
                    moved.setdefault(renames[old_path], layer)
        self.moved_out = {renames.old_path(path): path for path in moved if path not in layer_of}
        layer_of = moved | layer_of
        links = scanner.links
        owned = with_files_behind(links.in_folders, layer_of)
        self.layer_of = with_files_behind(links.to_files, owned)

        excluded: set[str] = set()
        for glob in boundaries.excluded:
            excluded.update(files_under(glob, scanner))
            excluded.update(map(renames.new_path, covered(joined("", glob), old_paths)))
        paths = filter(self.layer_of.__contains__, scanner.sources.candidates)
        self.account = Account(scanner, paths, owned, excluded)

    @cached_property
    def matrix(self) -> Matrix:
        values = {"rules": self.boundaries.as_rules()}
        return MATRIX_FORMAT.build(BOUNDARIES_FILE, values, lambda path: None)

    def layer_reached_by(self, found: Import) -> PathLayer | None:
        if found.one_of:
            return self.layer_of.get(found.one_of[0])  # it was refused, so any of them would be
        if found.kind == "file":
            return self.layer_of.get(found.target)
        for layer in self.boundaries.layers:
            for path in places_expected_by(found):
                if any_covers([joined("", glob) for glob in layer.globs], path):
                    return layer
        return None


def files_under(glob: str, scanner: Scanner) -> list[str]:
    """The files that a glob covers, and the submodules that it leads into."""
    pattern = joined("", glob)
    submodules = [each for each in scanner.tree.submodules() if pattern.startswith(f"{each}/")]
    return [*covered(pattern, scanner.links.opened.paths), *submodules]

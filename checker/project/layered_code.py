"""The code that `architectureRules` holds to its layers, with no diagram."""

from archline.checker.files.globs import any_covers, covered
from archline.checker.files.paths import joined
from archline.checker.languages.scanner import Import, Scanner
from archline.checker.matrix.boundaries import Boundaries, PathLayer
from archline.checker.project.accounting import Account
from archline.checker.project.ownership import places_expected_by, with_files_behind


class LayeredCode:
    def __init__(self, boundaries: Boundaries, scanner: Scanner) -> None:
        self.boundaries = boundaries
        # A file that several layers cover is in the first.
        layer_of: dict[str, PathLayer] = {}
        for layer in boundaries.layers:
            for glob in layer.globs:
                for path in files_under(glob, scanner):
                    layer_of.setdefault(path, layer)
        links = scanner.links
        owned = with_files_behind(links.in_folders, layer_of)
        self.layer_of = with_files_behind(links.to_files, owned)

        excluded: set[str] = set()
        for glob in boundaries.excluded:
            excluded.update(files_under(glob, scanner))
        paths = filter(self.layer_of.__contains__, scanner.sources.candidates)
        self.account = Account(scanner, paths, owned, excluded)

    def layer_reached_by(self, found: Import) -> PathLayer | None:
        if found.kind == "file":
            return self.layer_of.get(found.target)
        for layer in self.boundaries.layers:
            for path in places_expected_by(found):
                if any_covers([joined("", glob) for glob in layer.globs], path):
                    return layer
        return None


def files_under(glob: str, scanner: Scanner) -> list[str]:
    return list(covered(joined("", glob), scanner.links.opened.paths))

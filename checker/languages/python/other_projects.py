"""What the projects of a repository see of each other, after all else on their search paths."""

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import folders_above
from archline.checker.languages.python.folders import inside, shared_depth
from archline.checker.languages.python.layout import Layout
from archline.checker.languages.python.manifests import Root


class OtherProjects:
    """Roots are found by name: listing them all for each of 500 projects would take gigabytes."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.offered = {project: self._roots_offered_by(project) for project in layout.projects}
        self.packages = {root.package for roots in self.offered.values() for root in roots}
        self.parents_of_packages = {package.rpartition(".")[0] for package in self.packages}

    def roots_with(self, top: str, project: str) -> list[Root]:
        """Those that have the top-level name, in projects not around this one, nearest first."""
        around = folders_above(f"{project}/")
        offers = [offer for offer in self._by_name.get(top, ()) if offer[0] not in around]
        offers.sort(key=lambda offer: shared_depth(project, offer[0]), reverse=True)
        return [root for _, root in offers]

    def offer_more_than(self, roots: list[Root], project: str) -> bool:
        """Whether a project that is not around this one has a root besides those."""
        around = folders_above(f"{project}/")
        for other, its_roots in self.offered.items():
            if other not in around and not set(roots).issuperset(its_roots):
                return True
        return False

    @cached_property
    def _by_name(self) -> dict[str, list[tuple[str, Root]]]:
        by_name: dict[str, list[tuple[str, Root]]] = {}
        for project, roots in self.offered.items():
            for root in roots:
                names = {root.package.partition(".")[0]}
                if not root.package:
                    names = self._layout.names_in(root.folder)
                for name in names:
                    by_name.setdefault(name, []).append((project, root))
        return by_name

    def _roots_offered_by(self, project: str) -> list[Root]:
        """Beside `src/`, that is packages and no scripts."""
        layout = self._layout
        roots = list(layout.projects[project])
        has_src = Root(inside(project, "src")) in roots
        if has_src and Root(project) not in layout.declared[project]:
            roots.remove(Root(project))
            for name in layout.outermost_packages.get(project, ()):
                if name != "src":
                    roots.append(Root(inside(project, name), name))
        return roots

"""Picking, from a scope's many `use a::*`, the few that may give it a name."""

from archline.checker.languages.rust.modules import Glob, Module, Names

_FEW = 8  # globs, which are as quickly tried in turn


class GlobIndex:
    """A root that re-exports thousands of modules would else be gone through for each name."""

    def __init__(self) -> None:
        self._by_scope: dict[Names, _Positions] = {}
        self.are_globs_bound = False  # until then, any scope may gain some

    def globs_for(self, scope: Module, name: str, viewer: Module) -> list[Glob]:
        """Those of a scope's globs that may lead `viewer` to a name, in their order."""
        globs = scope.names.globs
        if len(globs) <= _FEW or not self.are_globs_bound:
            return globs
        if scope.names not in self._by_scope:
            self._by_scope[scope.names] = _Positions(globs)
        positions = self._by_scope[scope.names]
        chosen = {*positions.of_any_name, *positions.by_name.get(name, ())}
        around: Module | None = viewer
        while around:  # the viewer sees the private globs of these
            chosen.update(positions.by_source.get(around.names, ()))
            around = around.parent
        return [globs[position] for position in sorted(chosen)]


class _Positions:
    """Places in a list of globs."""

    def __init__(self, globs: list[Glob]) -> None:
        self.by_name: dict[str, list[int]] = {}  # that the source declares
        self.by_source: dict[Names, list[int]] = {}
        self.of_any_name: list[int] = []  # the source passes on names from elsewhere
        for position, glob in enumerate(globs):
            names = glob.source.names
            self.by_source.setdefault(names, []).append(position)
            if names.has_unseen or any(inner.is_public for inner in names.globs):
                self.of_any_name.append(position)
                continue
            for name in {*names.modules, *names.imports, *names.types, *names.macros}:
                self.by_name.setdefault(name, []).append(position)

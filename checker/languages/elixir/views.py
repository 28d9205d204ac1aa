"""Which module a template is compiled into."""

import re
from posixpath import basename

from archline.checker.files.globs import path_matcher
from archline.checker.files.paths import beside, folders_above, starting_with
from archline.checker.languages.api import Codebase
from archline.checker.languages.beam.modules import MODULE, Declaration
from archline.checker.languages.elixir.modules import squashed
from archline.checker.languages.elixir.references import EMBEDS, Reference
from archline.checker.languages.elixir.templates import TEMPLATE_SUFFIXES


class Views:
    def __init__(self, codebase: Codebase[Reference, Declaration]) -> None:
        self._codebase = codebase
        self._templates = [path for path in codebase.paths if path.endswith(TEMPLATE_SUFFIXES)]
        self.owners: dict[str, tuple[str, str]] = {}  # the file and the module, by template
        self.templates_of: dict[str, list[str]] = {}  # by the owner's file
        self._views: dict[str, list[tuple[str, str]]] = {}
        if not self._templates:
            return
        for path in codebase.paths:
            for kind, module, values in codebase.declarations(path):
                if kind == MODULE and module.endswith("View"):
                    self._note_view(path, module)
                elif kind == EMBEDS:
                    for template in self.embedded(path, values[0]):
                        self.owners.setdefault(template, (path, module))
        for template in self._templates:
            owner = self.owners.get(template) or self._owner_by_custom(template)
            if owner:
                self.owners[template] = owner
                self.templates_of.setdefault(owner[0], []).append(template)

    def embedded(self, path: str, pattern: str) -> list[str]:
        """The templates that `embed_templates` takes in. Its pattern leaves out their suffix."""
        whole = beside(path, pattern)
        fixed_start = re.split(r"[*?\[{]", whole)[0]
        matches = path_matcher(f"{whole}.*")
        near = [self._templates[each] for each in starting_with(self._templates, fixed_start)]
        return list(filter(matches, near))

    def _owner_by_custom(self, template: str) -> tuple[str, str] | None:
        """A LiveView's template lies beside it, and `templates/page/` is `PageView`'s."""
        path = beside(template, f"{basename(template).partition('.')[0]}.ex")
        if self._codebase.tree.has(path):
            for kind, module, _ in self._codebase.declarations(path):
                if kind == MODULE:
                    return path, module
        web, found, _ = template.rpartition("/templates/")
        if not found:
            return None
        # A view may take in the folders below its own.
        for folder in folders_above(template.removeprefix(web + found)):
            views = self._views.get(squashed(f"{folder.replace('/', '')}View"), [])
            near = [view for view in views if view[0].startswith(f"{web}/")]
            if folder and near:
                return min(near, key=lambda view: len(view[1]))
        return None

    def _note_view(self, path: str, module: str) -> None:
        """Under each end of its name, as the length of the namespace before that is not known."""
        words = module.split(".")
        for first in range(len(words)):
            self._views.setdefault(squashed("".join(words[first:])), []).append((path, module))

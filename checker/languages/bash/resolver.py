"""Where the paths of a shell script lead."""

from collections.abc import Sequence

from archline.canonical.base.cached import cached_property
from archline.checker.files.links import Links
from archline.checker.languages.sources import Sources
from archline.checker.languages.support.scripts.resolver import ScriptResolver


class Resolver(ScriptResolver):
    suffixes = (".sh", ".bash", ".bats")

    @cached_property
    def scripts(self) -> Sequence[str]:
        """Those with no suffix too, as a tool's entry point often has none."""
        tree = self.codebase.tree
        sources = Sources(tree, Links(tree))
        scripts = []
        for path in sources.candidates:
            kind = sources.kind_of(path)
            if kind and kind.language == "bash":
                scripts.append(path)
        return scripts

"""What decides where a name leads, besides the name."""

from typing import NamedTuple

from archline.checker.languages.support.manifests import as_strings
from archline.checker.languages.typescript.tsconfigs import Tsconfig


class Request(NamedTuple):
    folder: str  # the importer's
    config: Tsconfig
    typed: bool
    is_require: bool
    is_test: bool

    def conditions(self) -> set[str]:
        """Those that hold in the `exports` and `imports` of a package.json."""
        conditions = set(as_strings(self.config.value("customConditions")))
        if self.is_require:
            conditions.add("require")
        else:
            conditions.update(["import", "module"])
        if str(self.config.value("moduleResolution")).lower() != "bundler":
            conditions.update(["node", "module-sync"])
        if self.typed:
            conditions.add("types")
        return conditions

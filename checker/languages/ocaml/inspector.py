"""A closer look at an OCaml file."""

from collections.abc import Sequence

from archline.checker.languages.api import MakesInspector, Span
from archline.checker.languages.inspector import Inspector
from archline.checker.languages.ocaml.lexer import mask
from archline.checker.languages.ocaml.parsing import Meaning


class OCamlInspector(Inspector[Meaning]):
    def comments(self) -> Sequence[Span]:
        return mask(self.text, self.suffix).comments


INSPECTOR: MakesInspector = OCamlInspector

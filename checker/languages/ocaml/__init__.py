"""OCaml: there are no imports. `foo.ml` is the module `Foo`, wherever dune lets it be seen."""

from archline.checker.languages.api import LanguageSupport, inspector_in
from archline.checker.languages.ocaml.bindings import Binding
from archline.checker.languages.ocaml.parsing import Meaning, parse
from archline.checker.languages.ocaml.resolver import Resolver


def _first_module(name: str) -> str:
    return name.partition(".")[0]


SUPPORT: LanguageSupport[Meaning, Binding] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    inspector=inspector_in(__name__),
    load_declaration=Binding._make,
    package_in=_first_module,
)

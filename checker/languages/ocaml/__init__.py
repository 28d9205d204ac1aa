"""OCaml: there are no imports. `foo.ml` is the module `Foo`, wherever dune lets it be seen."""

from archline.checker.languages.api import Inspects, LanguageSupport
from archline.checker.languages.ocaml.bindings import Binding
from archline.checker.languages.ocaml.parsing import Meaning, parse
from archline.checker.languages.ocaml.resolver import Resolver


def _inspector(text: str, suffix: str) -> Inspects[Meaning]:
    from archline.checker.languages.ocaml.inspector import OCamlInspector  # for start-up time

    return OCamlInspector(text, suffix)


def _first_module(name: str) -> str:
    return name.partition(".")[0]


SUPPORT: LanguageSupport[Meaning, Binding] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    inspector=_inspector,
    load_declaration=Binding._make,
    package_in=_first_module,
)

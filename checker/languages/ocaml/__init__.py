"""OCaml: there are no imports. `foo.ml` is the module `Foo`, wherever dune lets it be seen."""

from archline.checker.languages.api import LanguageSupport, inspector_in
from archline.checker.languages.ocaml.bindings import Binding
from archline.checker.languages.ocaml.parsing import Meaning, parse
from archline.checker.languages.ocaml.resolver import Resolver
from archline.checker.languages.support.line_ends import decode_with_any_line_ends
from archline.checker.languages.support.names.dotted_names import first_word

SUPPORT: LanguageSupport[Meaning, Binding] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    inspector=inspector_in(__name__),
    decode=decode_with_any_line_ends,
    load_declaration=Binding._make,
    package_in=first_word,
)

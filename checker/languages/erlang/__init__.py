"""Erlang: remote calls, behaviours and headers. The module `m` is `m.erl`, in any folder."""

from archline.checker.languages.api import LanguageSupport, inspector_in
from archline.checker.languages.beam.modules import Declaration
from archline.checker.languages.erlang.references import Reference, parse
from archline.checker.languages.erlang.resolver import Resolver
from archline.checker.languages.support.line_ends import decode_with_cr_if_no_lf


def _package_in(name: str) -> str:
    """A header starts with its application. A module's name does not tell."""
    return name.partition("/")[0]


SUPPORT: LanguageSupport[Reference, Declaration] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    decode=decode_with_cr_if_no_lf,
    inspector=inspector_in(__name__),
    load_detail=Reference._make,
    load_declaration=Declaration._make,
    package_in=_package_in,
)

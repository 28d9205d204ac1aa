"""Elixir: every module that the code names, found by its `defmodule`. Paths mean nothing."""

from archline.checker.languages.api import LanguageSupport, inspector_in
from archline.checker.languages.beam.modules import Declaration
from archline.checker.languages.elixir.code import parse
from archline.checker.languages.elixir.references import Reference
from archline.checker.languages.elixir.resolver import Resolver
from archline.checker.languages.support.line_ends import decode_with_cr_if_no_lf


def _package_in(module: str) -> str:
    return module.partition(".")[0]


SUPPORT: LanguageSupport[Reference, Declaration] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    decode=decode_with_cr_if_no_lf,
    inspector=inspector_in(__name__),
    load_detail=Reference._make,
    load_declaration=Declaration._make,
    package_in=_package_in,
)

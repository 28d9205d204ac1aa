"""Elixir: every module that the code names, found by its `defmodule`. Paths mean nothing."""

from archline.checker.languages.api import Inspects, LanguageSupport
from archline.checker.languages.beam.modules import Declaration
from archline.checker.languages.elixir.code import parse
from archline.checker.languages.elixir.references import Reference
from archline.checker.languages.elixir.resolver import Resolver


def _inspector(text: str, suffix: str) -> Inspects[Reference]:
    from archline.checker.languages.elixir.inspector import ElixirInspector  # for start-up time

    return ElixirInspector(text, suffix)


def _package_in(module: str) -> str:
    return module.partition(".")[0]


SUPPORT: LanguageSupport[Reference, Declaration] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    inspector=_inspector,
    load_detail=Reference._make,
    load_declaration=Declaration._make,
    package_in=_package_in,
)

"""Nim: a module is a file, which is looked for beside its importer and then on a search path."""

from archline.checker.languages.api import LanguageSupport, inspector_in
from archline.checker.languages.nim.imports import Detail, parse
from archline.checker.languages.nim.resolver import Resolver, package_in
from archline.checker.languages.support.line_ends import decode_with_any_line_ends

SUPPORT: LanguageSupport[Detail, None] = LanguageSupport(
    parse=parse,
    decode=decode_with_any_line_ends,
    resolver=Resolver,
    load_detail=Detail._make,
    inspector=inspector_in(__name__),
    package_in=package_in,
)

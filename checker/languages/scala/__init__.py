"""Scala: imports and names in code, by what the files of Scala, Java and Kotlin declare."""

from archline.checker.languages.api import LanguageSupport, ParsedFile, inspector_in
from archline.checker.languages.jvm.spelling import package_in
from archline.checker.languages.scala.resolver import Resolver
from archline.checker.languages.scala.usage import Usage
from archline.checker.languages.support.line_ends import decode_with_any_line_ends
from archline.checker.languages.support.names.declared_names import Declaration


def _parse(text: str, suffix: str) -> ParsedFile[Usage, Declaration]:
    from archline.checker.languages.scala.names import parse  # the cache needs none

    return parse(text, suffix)


SUPPORT: LanguageSupport[Usage, Declaration] = LanguageSupport(
    parse=_parse,
    resolver=Resolver,
    inspector=inspector_in(__name__),
    decode=decode_with_any_line_ends,
    load_detail=Usage._make,
    load_declaration=Declaration._make,
    package_in=package_in,
)

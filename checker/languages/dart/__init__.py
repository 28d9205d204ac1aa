"""Dart: a directive names a file by a URI, and `pubspec.yaml` places each package."""

from archline.checker.languages.api import LanguageSupport, inspector_in
from archline.checker.languages.dart.directives import Keyword, parse
from archline.checker.languages.dart.resolver import Resolver
from archline.checker.languages.support.line_ends import decode_with_any_line_ends


def _package_in(name: str) -> str:
    return name.partition("/")[0]


SUPPORT: LanguageSupport[Keyword, None] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    decode=decode_with_any_line_ends,
    inspector=inspector_in(__name__),
    package_in=_package_in,
)

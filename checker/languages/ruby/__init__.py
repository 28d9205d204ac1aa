"""Ruby: what files require, and the constants that they define and name."""

from archline.checker.languages.api import LanguageSupport, inspector_in
from archline.checker.languages.ruby.forms import Declaration, Usage
from archline.checker.languages.ruby.parsing import parse
from archline.checker.languages.ruby.resolver import Resolver


def _package_in(name: str) -> str:
    return name.partition("/")[0] or name


SUPPORT: LanguageSupport[Usage, Declaration] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    inspector=inspector_in(__name__),
    load_detail=Usage._make,
    load_declaration=Declaration._make,
    package_in=_package_in,
)

"""PHP: the classes, functions and constants that files declare and name, and what they include."""

from archline.checker.languages.api import LanguageSupport, inspector_in
from archline.checker.languages.php.forms import Declaration, Usage
from archline.checker.languages.php.parsing import parse
from archline.checker.languages.php.resolver import Resolver
from archline.checker.languages.support.line_ends import decode_with_any_line_ends

SUPPORT: LanguageSupport[Usage, Declaration] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    decode=decode_with_any_line_ends,
    inspector=inspector_in(__name__),
    load_detail=Usage._make,
    load_declaration=Declaration._make,
)

"""PHP: the classes, functions and constants that files declare and name, and what they include."""

from archline.checker.languages.api import Inspects, LanguageSupport
from archline.checker.languages.php.forms import Declaration, Usage
from archline.checker.languages.php.parsing import parse
from archline.checker.languages.php.resolver import Resolver


def _inspector(text: str, suffix: str) -> Inspects[Usage]:
    from archline.checker.languages.php.inspector import PhpInspector  # for start-up time

    return PhpInspector(text, suffix)


SUPPORT: LanguageSupport[Usage, Declaration] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    inspector=_inspector,
    load_detail=Usage._make,
    load_declaration=Declaration._make,
)

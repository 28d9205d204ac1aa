"""C and C++: `#include` by the compiler's search or by a path's ending, and modules by name."""

from archline.checker.languages.api import Inspects, LanguageSupport
from archline.checker.languages.c.directives import Detail, parse
from archline.checker.languages.c.resolver import Resolver


def _inspector(text: str, suffix: str) -> Inspects[Detail]:
    from archline.checker.languages.c.inspector import CInspector  # for start-up time

    return CInspector(text, suffix)


# What a file declares is the name of its module.
SUPPORT: LanguageSupport[Detail, str] = LanguageSupport(
    parse=parse, resolver=Resolver, inspector=_inspector
)

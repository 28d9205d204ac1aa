"""C and C++: `#include` by the compiler's search or by a path's ending, and modules by name."""

from archline.checker.languages.api import LanguageSupport, inspector_in
from archline.checker.languages.c.directives import Detail, parse
from archline.checker.languages.c.resolver import Resolver

# What a file declares is the name of its module.
SUPPORT: LanguageSupport[Detail, str] = LanguageSupport(
    parse=parse, resolver=Resolver, inspector=inspector_in(__name__)
)

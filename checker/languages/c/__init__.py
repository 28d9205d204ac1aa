"""C and C++: `#include`, beside the file, in configured folders, or by a unique path suffix."""

from archline.checker.languages.api import LanguageSupport
from archline.checker.languages.c.directives import Form, parse
from archline.checker.languages.c.resolver import Resolver

SUPPORT: LanguageSupport[Form, None] = LanguageSupport(parse=parse, resolver=Resolver)

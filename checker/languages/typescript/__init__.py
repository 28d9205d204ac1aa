"""TypeScript and JavaScript."""

from archline.checker.languages.api import LanguageSupport
from archline.checker.languages.typescript.imports import Form, parse
from archline.checker.languages.typescript.resolver import Resolver

SUPPORT: LanguageSupport[Form, None] = LanguageSupport(parse=parse, resolver=Resolver)

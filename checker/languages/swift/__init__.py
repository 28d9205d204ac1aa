"""Swift: `import` names a module, and the names that a file uses pick the files."""

from archline.checker.languages.api import LanguageSupport, inspector_in
from archline.checker.languages.support.line_ends import decode_with_any_line_ends
from archline.checker.languages.swift.facts import Declaration, Use
from archline.checker.languages.swift.reading.uses import parse
from archline.checker.languages.swift.resolver import Resolver

SUPPORT: LanguageSupport[Use, Declaration] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    decode=decode_with_any_line_ends,
    load_detail=Use._make,
    load_declaration=Declaration._make,
    inspector=inspector_in(__name__),
)

"""Rust: a path leads to the file of the deepest module that it names."""

from archline.checker.languages.api import LanguageSupport, inspector_in
from archline.checker.languages.rust.items import Item, Usage
from archline.checker.languages.rust.reader import parse
from archline.checker.languages.rust.resolver import Resolver

SUPPORT: LanguageSupport[Usage, Item] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    inspector=inspector_in(__name__),
    load_detail=Usage._make,
    load_declaration=Item._make,
)

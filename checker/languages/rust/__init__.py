"""Rust: a path leads to the file of the deepest module that it names."""

from archline.checker.languages.api import Inspects, LanguageSupport
from archline.checker.languages.rust.items import Item, Usage
from archline.checker.languages.rust.reader import parse
from archline.checker.languages.rust.resolver import Resolver


def _inspector(text: str, suffix: str) -> Inspects[Usage]:
    from archline.checker.languages.rust.inspector import RustInspector  # for start-up time

    return RustInspector(text, suffix)


SUPPORT: LanguageSupport[Usage, Item] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    inspector=_inspector,
    load_detail=Usage._make,
    load_declaration=Item._make,
)

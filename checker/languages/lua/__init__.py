"""Lua: `require "a.b"` loads `a/b.lua` or `a/b/init.lua` from a folder of the search path."""

from archline.checker.languages.api import LanguageSupport, inspector_in
from archline.checker.languages.lua.imports import Setting, parse
from archline.checker.languages.lua.resolver import Resolver
from archline.checker.languages.support.line_ends import decode_with_any_line_ends
from archline.checker.languages.support.loading.loads import Load


def _package_in(name: str) -> str:
    """`socket` for `socket.http`. Many rocks share `resty`, so there it takes two parts."""
    parts = name.split(".")
    if parts[0] == "resty":
        return ".".join(parts[:2])
    return parts[0] or name


SUPPORT: LanguageSupport[Load, Setting] = LanguageSupport(
    parse=parse,
    resolver=Resolver,
    decode=decode_with_any_line_ends,
    load_detail=Load._make,
    load_declaration=Setting._make,
    inspector=inspector_in(__name__),
    package_in=_package_in,
)

"""Haskell: an import names a module, which lies under the source folders of a package."""

from archline.checker.languages.api import Inspects, LanguageSupport
from archline.checker.languages.haskell.imports import Origin, parse
from archline.checker.languages.haskell.resolver import Resolver


def _inspector(text: str, suffix: str) -> Inspects[Origin]:
    from archline.checker.languages.haskell.inspector import HaskellInspector  # for start-up time

    return HaskellInspector(text, suffix)


SUPPORT: LanguageSupport[Origin, str] = LanguageSupport(
    parse=parse, resolver=Resolver, inspector=_inspector, load_detail=Origin._make
)

"""TypeScript and JavaScript."""

from archline.checker.languages.api import Facts
from archline.checker.languages.typescript.resolver import Resolver

__all__ = ["Resolver", "extract"]


def extract(data: bytes, suffix: str) -> Facts:
    # Imported here, so that a run served from the cache never loads tree-sitter.
    from archline.checker.languages.typescript.components import SUFFIXES, scripts_in
    from archline.checker.languages.typescript.imports import facts_of

    return facts_of(*scripts_in(data, suffix)) if suffix in SUFFIXES else facts_of(data, suffix)

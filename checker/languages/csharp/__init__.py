"""C#."""

from archline.checker.languages.csharp.resolver import Resolver, extract

__all__ = ["Resolver", "extract"]

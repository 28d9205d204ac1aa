"""Rust."""

from archline.checker.languages.rust.resolver import Resolver, extract

__all__ = ["Resolver", "extract"]

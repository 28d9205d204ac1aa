"""Erlang's standard library is OTP. Elixir's own modules count too, where it calls them."""

from archline.checker.languages.beam.standard import is_standard

__all__ = ["is_standard"]

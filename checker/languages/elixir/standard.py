"""Elixir's standard library is its own applications, such as Mix and Logger, and Erlang/OTP."""

from archline.checker.languages.beam.standard import is_standard

__all__ = ["is_standard"]

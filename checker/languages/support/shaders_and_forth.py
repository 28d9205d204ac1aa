"""Telling F# from the other languages whose files end in `.fs`."""

import re

_FSHARP = re.compile(r"(?m)^(?:(?:namespace|module|open)[ \t]++[\w`\[]|let[ \t]|\[<)")
_SHADER_OR_FORTH = re.compile(
    r"""(?mx) ^ [ \t]*+
    (?: \#[ \t]*+ (?: version | define | include | ifdef | ifndef | extension | pragma ) \b
      | (?: uniform | varying | precision | layout | void | [iub]?vec[234] | float[234] ) \b
      | : [ \t]++ [^\s]++ (?: [ \t]++ \( [ \t] | [^\n]* [ \t]; | [ \t]*+ $ )  # a word of Forth
      | \\ [ \t]  # and its comment
    )"""
)


def starts_like_fsharp(text: str) -> bool:
    """Whether a line starts with a declaration, as one does in nearly any file of F#."""
    return _FSHARP.search(text) is not None


def is_shader_or_forth(text: str) -> bool:
    return not starts_like_fsharp(text) and _SHADER_OR_FORTH.search(text) is not None

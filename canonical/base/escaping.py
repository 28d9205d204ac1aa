"""Keeping users' text as text in a terminal, a CI log and Markdown."""

import re

# The patterns are compiled on first use: a hook that passes needs none of them.
# Controls, line and paragraph separators, the marks that reorder text, and lone surrogates.
_UNSAFE = "[\0-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
# Runners obey `##[command]` and `##vso[command]` anywhere in a line.
INLINE_COMMAND = re.compile(r"(##(?:vso)?)\[", re.IGNORECASE)
# A colon could start a URL or an emoji, but not before a space or in `file:line:column`.
_MARKDOWN = r"[][\\`*_{}<>()#!|~&$@]|:(?!\s|\d+(?::\d+)?(?![\w:]))|(?<=www)\."


def printable(text: str) -> str:
    """One line that a terminal or a CI runner will only display."""
    text = re.sub(_UNSAFE, lambda match: ascii(match[0])[1:-1], text)
    text = INLINE_COMMAND.sub(r"\1\\x5b", text)
    # Runners obey `::command::` at the start of a line.
    return text.replace("::", "\\x3a:", 1) if text.lstrip().startswith("::") else text


def markdown_text(text: str) -> str:
    """Text that Markdown shows as it is, in a table cell too, making no link or mention."""
    # A backslash does not stop GitHub from notifying @name; a word joiner does.
    return re.sub(_MARKDOWN, r"\\\g<0>", printable(text)).replace("\\@", "@&#8288;")

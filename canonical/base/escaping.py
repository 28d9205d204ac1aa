"""Keeping users' text as text in a terminal, a CI log and Markdown."""

import re

# Runners obey `##[command]` and `##vso[command]` anywhere in a line.
INLINE_COMMAND = re.compile(r"(##(?:vso)?)\[", re.IGNORECASE)

# These are compiled on first use: a hook that passes needs neither.
_UNSAFE = (
    "["
    "\0-\x1f\x7f-\x9f"  # controls
    "\u2028\u2029"  # line and paragraph separators
    "\u202a-\u202e\u2066-\u2069"  # marks that reorder text
    "\ud800-\udfff"  # lone surrogates
    "]"
)
_MARKDOWN_SYNTAX = r"""(?x)
    [][\\`*_{}<>()#!|~&$@]
  | :(?!                          # a colon could start a URL or an emoji,
        \s                        # but not before a space,
      | \d+ (?::\d+)? (?![\w:])   # or in file:line:column
    )
  | (?<=www)\.
"""


def printable(text: str) -> str:
    """One line that a terminal or a CI runner will only display."""
    text = re.sub(_UNSAFE, _python_escape, text)
    text = INLINE_COMMAND.sub(r"\1\\x5b", text)
    # Runners obey `::command::` at the start of a line.
    if text.lstrip().startswith("::"):
        return text.replace("::", "\\x3a:", 1)
    return text


def markdown_text(text: str) -> str:
    """Text that Markdown shows as it is, in a table cell too, making no link or mention."""
    escaped = re.sub(_MARKDOWN_SYNTAX, r"\\\g<0>", printable(text))
    # A backslash does not stop GitHub from notifying @name; a word joiner does.
    return escaped.replace("\\@", "@&#8288;")


def _python_escape(character: re.Match[str]) -> str:
    return ascii(character.group()).strip("'")

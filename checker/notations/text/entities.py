"""HTML's entities, which pages and the labels of text diagrams may have."""

import html
import re

# No character has such a number, and Python refuses to read one of some thousands of digits.
_ENDLESS_NUMBER = re.compile(r"&#[0-9]{100,};?")


def with_entities_read(text: str) -> str:
    """The text with the character for each `&amp;` or `&#38;`."""
    return html.unescape(_ENDLESS_NUMBER.sub("\N{REPLACEMENT CHARACTER}", text))

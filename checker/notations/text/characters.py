"""Characters that a label gives by their number."""

import sys

_SURROGATES = range(0xD800, 0xE000)


def is_character(code_point: int) -> bool:
    """Whether the number stands for a character that UTF-8 can hold."""
    return code_point <= sys.maxunicode and code_point not in _SURROGATES

"""From the regular expressions of tach's interfaces, which are Rust's, to Python's."""

import re
import warnings

_CLASSES = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "digit": "0-9",
    "lower": "a-z",
    "upper": "A-Z",
    "word": "0-9A-Za-z_",
}
_NAMED_CLASS = re.compile(rf"\[:({'|'.join(_CLASSES)}):\]")
_FLAGS = re.compile(r"\(\?([is]+)\)")
# An escape and a class are matched only so that nothing in them is taken for the other two.
_PIECE = re.compile(r"\\.|\[[^\]]*\]|(?P<repeats>[*+]{2,})|(?P<group>\(\?P?<\w+>)")


def in_python(expression: str) -> str:
    """The expression with Python's spelling for what Rust spells otherwise.

    Rust can repeat a repetition, and the `^` that tach puts first. So globs such as `*` and
    `shop.**` work there, by luck.
    """
    expression = _NAMED_CLASS.sub(lambda found: _CLASSES[found[1]], expression)
    if expression.startswith("*"):
        expression = f".{expression}"
    return _PIECE.sub(_respelt, expression)


def _respelt(piece: re.Match[str]) -> str:
    if piece["group"]:
        return "(?:"
    if not piece["repeats"]:
        return piece[0]
    if "*" in piece["repeats"]:
        return "*"
    return "+"


def in_full(expression: str) -> str:
    """What matches in full where tach's `^expression$` has a match.

    tach adds no brackets, so that `a|b` means what starts with `a` or ends with `b`.
    """
    flags = _FLAGS.match(expression)
    if flags:  # Python takes them only at the very start, and this may become part of a longer one
        return f"(?{flags[1]}:{in_full(expression[flags.end() :])})"
    outside_brackets = re.sub(r"\\.|\[[^\]]*\]", "", expression)
    count = 1
    while count:
        outside_brackets, count = re.subn(r"\([^()]*\)", "", outside_brackets)
    if "|" in outside_brackets:
        return f".*(?:^{expression}$).*"
    return expression


def fault_in(expression: str) -> str:
    """Why Python cannot read it as Rust does, or "" if it can."""
    with warnings.catch_warnings(action="error"):  # for a nested class, or `&&` in one
        try:
            re.compile(in_full(expression))
            re.compile(f"(?:{in_full(expression)})")  # as a part of a longer one
        except re.error as error:
            return error.msg
        except (OverflowError, RecursionError, ValueError):
            return "it is nested too deeply, or has too large a count"
        except Warning:
            return "it combines classes of characters"
    return ""

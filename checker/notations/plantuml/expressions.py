"""The expressions of `!if`, `!$variable =` and macro arguments. Every value is text."""

import operator
import re
from collections.abc import Callable

from archline.checker.notations.plantuml.macros import Macros, split_arguments

_TOKEN = re.compile(r"""\s*+("[^"]*+"|'[^']*+'|[$%]?\w++|[=!<>]=|&&|\|\||\S)""")
_NUMBER = re.compile(r"-?[0-9]{1,18}")
_LEVELS = (("||",), ("&&",), ("==", "!="), ("<", ">", "<=", ">="), ("+", "-"), ("*", "/"))
_PRECEDENCE = {sign: level for level, signs in enumerate(_LEVELS, 1) for sign in signs}
_COMPARISONS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


def is_true(value: str) -> bool:
    return value not in ("", "0")


BUILTINS: dict[tuple[str, int], Callable[..., str]] = {
    ("%true", 0): lambda: "1",
    ("%false", 0): lambda: "0",
    ("%newline", 0): lambda: "\\n",
    ("%n", 0): lambda: "\\n",
    ("%not", 1): lambda value: "0" if is_true(value) else "1",
    ("%lower", 1): str.lower,
    ("%upper", 1): str.upper,
    ("%string", 1): str,
    ("%intval", 1): str,
    ("%strlen", 1): lambda value: str(len(value)),
    # The answer must not depend on the machine that reads the diagram.
    ("%getenv", 1): lambda _: "",
}


def evaluate(text: str, macros: Macros) -> str | None:
    """None if the text is not an expression that can be worked out."""
    values: list[str] = []
    signs: list[str] = []
    wants_value = True
    at = 0

    def reduce(level: int) -> None:
        while signs and _PRECEDENCE.get(signs[-1], 0) >= level:
            values[-2:] = [_apply(signs.pop(), *values[-2:])]
            macros.budget.spend(len(values[-1]))

    while found := _TOKEN.match(text, at):
        token, at = found[1], found.end()
        if wants_value and token == "(":
            signs.append(token)
        elif wants_value:
            value: str | None
            if len(token) > 1 and token[0] in "\"'":
                value = token[1:-1]
            elif not (token[-1].isalnum() or token[-1] == "_"):
                return None
            elif text.startswith("(", at):
                call = split_arguments(text, at)
                if call is None or (value := macros.call(token, call[0])) is None:
                    return None
                at = call[1]
            else:
                value = macros.variables.get(token, token)
            values.append(value)
            wants_value = False
        elif token in _PRECEDENCE:
            reduce(_PRECEDENCE[token])
            signs.append(token)
            wants_value = True
        else:
            reduce(1)
            if token != ")" or not signs:
                return None
            signs.pop()
    if wants_value:
        return None
    reduce(1)
    return None if signs else values[0]


def _apply(sign: str, left: str, right: str) -> str:
    if sign in ("&&", "||"):
        return str(int((all if sign == "&&" else any)(map(is_true, (left, right)))))
    numbers = _NUMBER.fullmatch(left) and _NUMBER.fullmatch(right)
    if compare := _COMPARISONS.get(sign):
        return str(int(compare(int(left), int(right)) if numbers else compare(left, right)))
    if numbers and (sign != "/" or int(right)):
        return str(_ARITHMETIC[sign](int(left), int(right)))
    return left + right if sign == "+" else left + sign + right

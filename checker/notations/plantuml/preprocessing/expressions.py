"""The expressions of `!if`, `!$variable =` and macro arguments. Every value is text."""

import operator
import re
from collections.abc import Callable

from archline.checker.notations.plantuml.arguments import parse_brackets
from archline.checker.notations.plantuml.preprocessing.macros import Definitions

_TOKEN = re.compile(
    r"""
    \s*+
    (?P<token>
        (?P<string> "[^"]*+" | '[^']*+' )
        | (?P<word> [$%]? \w++ )
        | [=!<>]= | && | \|\| | \S
    )
    """,
    re.VERBOSE,
)
_NUMBER = re.compile(r"-?[0-9]{1,18}")

_LOWEST_PRECEDENCE = 1
_PRECEDENCE = {
    "||": 1,
    "&&": 2,
    "==": 3,
    "!=": 3,
    "<": 4,
    ">": 4,
    "<=": 4,
    ">=": 4,
    "+": 5,
    "-": 5,
    "*": 6,
    "/": 6,
}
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


def truth_value(condition: bool) -> str:
    """PlantUML's spelling of true or false."""
    return "1" if condition else "0"


# By name and number of arguments.
BUILTINS: dict[tuple[str, int], Callable[..., str]] = {
    ("%true", 0): lambda: "1",
    ("%false", 0): lambda: "0",
    ("%newline", 0): lambda: "\\n",
    ("%n", 0): lambda: "\\n",
    ("%not", 1): lambda value: truth_value(not is_true(value)),
    ("%lower", 1): str.lower,
    ("%upper", 1): str.upper,
    ("%string", 1): str,
    ("%intval", 1): str,
    ("%strlen", 1): lambda value: str(len(value)),
    # The answer must not depend on the machine that reads the diagram.
    ("%getenv", 1): lambda _: "",
}


def evaluate(text: str, definitions: Definitions) -> str | None:
    """The expression's value, or None if the text is not one that can be worked out."""
    try:
        return _Evaluator(text, definitions).evaluate()
    except _NotAnExpression:
        return None


class _NotAnExpression(Exception):
    pass


class _Evaluator:
    """Dijkstra's shunting yard, which needs no recursion however deep the brackets go."""

    def __init__(self, text: str, definitions: Definitions) -> None:
        self._text = text
        self._offset = 0
        self._definitions = definitions
        self._values: list[str] = []
        self._operators: list[str] = []  # those not yet applied, and each `(` not yet closed

    def evaluate(self) -> str:
        self._read_operand()
        while True:
            token = self._next_token()
            if token is None:
                break
            sign = token["token"]
            if sign in _PRECEDENCE:
                self._apply_operators(down_to=_PRECEDENCE[sign])
                self._operators.append(sign)
                self._read_operand()
            else:
                self._close_bracket(sign)
        self._apply_operators(down_to=_LOWEST_PRECEDENCE)
        if self._operators:
            raise _NotAnExpression
        return self._values.pop()

    def _next_token(self) -> re.Match[str] | None:
        token = _TOKEN.match(self._text, self._offset)
        if token:
            self._offset = token.end()
        return token

    def _read_operand(self) -> None:
        """Read a string, a word or a call, with any brackets that open before it."""
        token = self._next_token()
        while token and token["token"] == "(":
            self._operators.append("(")
            token = self._next_token()
        if token and token["string"]:
            self._values.append(token["string"][1:-1])
        elif token and token["word"]:
            self._values.append(self._value_of(token["word"]))
        else:
            raise _NotAnExpression

    def _value_of(self, word: str) -> str:
        """The value of a call or a variable. Any other word stands for itself."""
        if self._text.startswith("(", self._offset):
            return self._read_call(word)
        value = self._definitions.variable(word)
        if value is None:
            return word
        return value

    def _read_call(self, name: str) -> str:
        brackets = parse_brackets(self._text, self._offset)
        if brackets is None:
            raise _NotAnExpression
        value = self._definitions.call(name, brackets.arguments)
        if value is None:
            raise _NotAnExpression
        self._offset = brackets.end
        return value

    def _close_bracket(self, sign: str) -> None:
        self._apply_operators(down_to=_LOWEST_PRECEDENCE)
        if sign != ")" or not self._operators:
            raise _NotAnExpression
        self._operators.pop()

    def _apply_operators(self, down_to: int) -> None:
        """Apply the waiting operators of at least that precedence, back to the last `(`."""
        while self._operators:
            sign = self._operators[-1]
            if sign == "(" or _PRECEDENCE[sign] < down_to:
                return
            self._operators.pop()
            right = self._values.pop()
            left = self._values.pop()
            result = _apply(sign, left, right)
            self._definitions.budget.spend(len(result))
            self._values.append(result)


def _apply(sign: str, left: str, right: str) -> str:
    if sign == "&&":
        return truth_value(is_true(left) and is_true(right))
    if sign == "||":
        return truth_value(is_true(left) or is_true(right))
    if _NUMBER.fullmatch(left) and _NUMBER.fullmatch(right):
        if sign in _COMPARISONS:
            return truth_value(_COMPARISONS[sign](int(left), int(right)))
        divides_by_zero = sign == "/" and int(right) == 0
        if not divides_by_zero:
            return str(_ARITHMETIC[sign](int(left), int(right)))
    if sign in _COMPARISONS:
        return truth_value(_COMPARISONS[sign](left, right))
    if sign == "+":
        return left + right
    return left + sign + right  # it was text after all, such as `a-b`

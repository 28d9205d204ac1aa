"""The expressions of `!if`, `!$variable =` and macro arguments."""

import operator
import re

from archline.checker.notations.plantuml.arguments import parse_brackets
from archline.checker.notations.plantuml.preprocessing.macros import Definitions
from archline.checker.notations.plantuml.preprocessing.values import (
    NoSuchItem,
    Value,
    is_true,
    parse_json,
    text_of,
    wrapped,
)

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
_NUMBER = re.compile(r"[0-9]{1,18}")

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
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}


def evaluate(text: str, definitions: Definitions) -> Value | None:
    """The expression's value, or None if the text is not one that can be worked out."""
    if text.startswith(("{", "[")):
        return parse_json(text)
    try:
        return _Evaluator(text, definitions).evaluate()
    except (_NotAnExpression, NoSuchItem):
        return None


def value_of(text: str, definitions: Definitions) -> Value:
    """The expression's value. Text that is no expression is only expanded."""
    value = evaluate(text, definitions)
    if value is None:
        return definitions.expand(text)
    return value


class _NotAnExpression(Exception):
    pass


class _Evaluator:
    """Dijkstra's shunting yard, which needs no recursion however deep the brackets go."""

    def __init__(self, text: str, definitions: Definitions) -> None:
        self._text = text
        self._offset = 0
        self._definitions = definitions
        self._values: list[Value] = []
        self._operators: list[str] = []  # those not yet applied, and each `(` not yet closed

    def evaluate(self) -> Value:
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
        """Read a string, a number, a word or a call, with any brackets that open before it."""
        token = self._next_token()
        while token and token["token"] == "(":
            self._operators.append("(")
            token = self._next_token()
        if token and token["string"]:
            self._values.append(token["string"][1:-1])
        elif token and token["word"]:
            self._values.append(self._value_of(token["word"]))
        elif token and token["token"] == "-":
            self._values.append(-self._read_number())
        else:
            raise _NotAnExpression

    def _read_number(self) -> int:
        token = self._next_token()
        if token is None or not _NUMBER.fullmatch(token["token"]):
            raise _NotAnExpression
        return int(token["token"])

    def _value_of(self, word: str) -> Value:
        """The value of a call, a number or a variable. Any other word stands for itself."""
        if self._text.startswith("(", self._offset):
            return self._read_call(word)
        if _NUMBER.fullmatch(word):
            return int(word)
        value = self._definitions.variable(word)
        if value is None:
            return word
        value, self._offset = self._definitions.follow_path(value, self._text, self._offset)
        return value

    def _read_call(self, name: str) -> Value:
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
            self._definitions.budget.spend(len(text_of(left)) + len(text_of(right)))
            self._values.append(_apply(sign, left, right))


def _apply(sign: str, left: Value, right: Value) -> Value:
    if sign == "&&":
        return int(is_true(left) and is_true(right))
    if sign == "||":
        return int(is_true(left) or is_true(right))
    if isinstance(left, int) and isinstance(right, int):
        return _apply_to_numbers(sign, left, right)
    if sign in _COMPARISONS:
        return int(_COMPARISONS[sign](text_of(left), text_of(right)))
    if sign == "+":
        return text_of(left) + text_of(right)
    return text_of(left) + sign + text_of(right)  # it was text after all, such as `a-b`


def _apply_to_numbers(sign: str, left: int, right: int) -> int:
    if sign in _COMPARISONS:
        return int(_COMPARISONS[sign](left, right))
    if sign in _ARITHMETIC:
        return wrapped(_ARITHMETIC[sign](left, right))
    if right == 0:
        raise _NotAnExpression
    return int(left / right)  # towards zero

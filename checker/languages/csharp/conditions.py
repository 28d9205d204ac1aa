"""The condition of an `#if`, such as `NET8_0 && !(DEBUG || TRACE)`."""

import re
from collections.abc import Collection

_TOKEN = re.compile(r"\w++|&&|\|\||[=!]=|\S")
_PRECEDENCE = {"||": 1, "&&": 2, "==": 3, "!=": 3, "!": 4}
_CONSTANTS = ("true", "false")


class Condition:
    """Raises `ValueError` for a text that is no condition."""

    def __init__(self, text: str) -> None:
        self._postfix = _in_postfix_order(_TOKEN.findall(text))
        words = [token for token in self._postfix if token not in _PRECEDENCE]
        self.symbols = [word for word in words if word not in _CONSTANTS]

    def holds(self, defined: Collection[str]) -> bool:
        values: list[bool] = []
        for token in self._postfix:
            if token == "!":
                values.append(not values.pop())
            elif token in _PRECEDENCE:
                values.append(_combined(token, values.pop(), values.pop()))
            else:
                values.append(token == "true" or token in defined)
        return values[0]


def _combined(operator: str, one: bool, other: bool) -> bool:
    if operator == "||":
        return one or other
    if operator == "&&":
        return one and other
    if operator == "==":
        return one == other
    return one != other


def _in_postfix_order(tokens: list[str]) -> list[str]:
    postfix: list[str] = []
    waiting: list[str] = []
    needs_value = True
    for token in ["(", *tokens, ")"]:
        if needs_value and token in ("(", "!"):
            waiting.append(token)
        elif needs_value and token.isidentifier():
            postfix.append(token)
            needs_value = False
        elif not needs_value and token in (")", "||", "&&", "==", "!="):
            while waiting and _PRECEDENCE.get(waiting[-1], 0) >= _PRECEDENCE.get(token, 1):
                postfix.append(waiting.pop())
            if not waiting:
                raise ValueError("a bracket closes nothing")
            if token == ")":
                waiting.pop()
            else:
                waiting.append(token)
                needs_value = True
        else:
            raise ValueError("the condition is not well formed")
    if waiting:
        raise ValueError("a bracket is not closed")
    return postfix

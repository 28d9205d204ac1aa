"""Numbers that compute like any other, and remember how they were written."""

from typing import Self

# Python refuses to convert much longer integers, because the conversion is quadratic.
_LONGEST_INTEGER = 4000


class SpelledFloat(float):
    """`1.0`, `2.50`, `1E3`, or a decimal with more digits than a double holds."""

    __slots__ = ("text",)
    text: str

    def __new__(cls, text: str) -> Self:
        number = super().__new__(cls, text)
        number.text = text
        return number

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.text,)


class SpelledInt(int):
    """`-0`, or an integer that may not fit 64 bits."""

    text: str

    def __new__(cls, text: str) -> Self:
        number = super().__new__(cls, text)
        number.text = text
        return number

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (self.text,)


def read_integer(text: str) -> int | float:
    if len(text) < 19 and text != "-0":
        return int(text)
    return SpelledInt(text) if len(text) <= _LONGEST_INTEGER else SpelledFloat(text)

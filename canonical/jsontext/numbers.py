"""Numbers that compute like any other, and remember how they were written."""

from typing import Self

# An integer of up to this many characters fits 64 bits, so orjson can write it.
_LONGEST_PLAIN_INTEGER = 18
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
    """A plain `int` if that would be written as `text` again, and otherwise a spelled number."""
    if len(text) <= _LONGEST_PLAIN_INTEGER and text != "-0":
        return int(text)
    if len(text) <= _LONGEST_INTEGER:
        return SpelledInt(text)
    return SpelledFloat(text)


def is_number(value: object) -> bool:
    """Whether JSON calls it a number. Python counts `True` and `False` as integers too."""
    return isinstance(value, int | float) and not isinstance(value, bool)


def spelling_of(number: float) -> str:
    """The number as its file wrote it, or as Python would."""
    if isinstance(number, SpelledFloat | SpelledInt):
        return number.text
    return repr(number)

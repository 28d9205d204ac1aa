"""Which JSON values are the same data.

Python's `==` will not do: it takes `true` for `1`, and rounds a long decimal to a double. The walks
keep a stack of their own, since a value may be nested deeper than Python can recurse.
"""

from collections.abc import Hashable
from enum import Enum
from typing import Any, NamedTuple

from archline.canonical.jsontext.numbers import is_number, spelling_of


class _Absent(Enum):
    ABSENT = "absent"


# Stands for a record or a field that is not there. None cannot, since it is JSON's null.
ABSENT: Any = _Absent.ABSENT


class _ExactNumber(NamedTuple):
    """A number's value, whatever its spelling. `Decimal` refuses exponents that JSON allows."""

    is_negative: bool
    digits: str  # with no zero at either end
    exponent: int | str


_ZERO = _ExactNumber(is_negative=False, digits="", exponent=0)


def same(left: Any, right: Any) -> bool:
    """Whether two values are the same data. Numbers compare by exact decimal value."""
    return _equal(left, right, spelling_matters=False)


def identical(left: Any, right: Any) -> bool:
    """Whether they are the same data, with every number spelt the same."""
    return _equal(left, right, spelling_matters=True)


def fingerprint(value: Any) -> Hashable:
    """A dictionary key that is equal for two values exactly when they are the `same`."""
    tokens: list[Hashable] = []
    pending = [value]
    while pending:
        value = pending.pop()
        if isinstance(value, dict):
            keys = tuple(sorted(value))
            tokens.append(keys)
            pending += [value[key] for key in keys]
        elif isinstance(value, list):
            tokens.append((list, len(value)))
            pending += value
        elif is_number(value):
            tokens.append(_exact_number(spelling_of(value)))
        else:
            tokens.append(value)
    return tuple(tokens)


def _equal(left: Any, right: Any, *, spelling_matters: bool) -> bool:
    pending = [(left, right)]
    while pending:
        left, right = pending.pop()
        if left is right:  # which settles true, false, null and ABSENT
            continue
        if isinstance(left, str):
            if left != right:
                return False
        elif isinstance(left, dict):
            if not isinstance(right, dict) or left.keys() != right.keys():
                return False
            for key, item in left.items():
                pending.append((item, right[key]))
        elif isinstance(left, list):
            if not isinstance(right, list) or len(left) != len(right):
                return False
            pending += zip(left, right, strict=True)
        elif not _are_equal_numbers(left, right, spelling_matters):
            return False
    return True


def _are_equal_numbers(left: Any, right: Any, spelling_matters: bool) -> bool:
    if not (is_number(left) and is_number(right)):
        return False
    left_spelling = spelling_of(left)
    right_spelling = spelling_of(right)
    if left_spelling == right_spelling:
        return True
    if spelling_matters:
        return False
    return _exact_number(left_spelling) == _exact_number(right_spelling)


def _exact_number(spelling: str) -> _ExactNumber:
    mantissa, _, stated_exponent = spelling.lower().partition("e")
    whole, _, fraction = mantissa.removeprefix("-").partition(".")
    with_trailing_zeros = (whole + fraction).lstrip("0")
    digits = with_trailing_zeros.rstrip("0")
    if not digits:
        return _ZERO
    trailing_zeros = len(with_trailing_zeros) - len(digits)
    shift = trailing_zeros - len(fraction)
    exponent: int | str
    try:
        exponent = int(stated_exponent or "0") + shift
    except ValueError:  # Python refuses to convert thousands of digits
        exponent = f"{stated_exponent}{shift:+}"
    return _ExactNumber(spelling.startswith("-"), digits, exponent)

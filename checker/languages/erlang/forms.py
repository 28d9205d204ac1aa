"""The forms of an Erlang file: its attributes and functions, each of which ends in a full stop."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.checker.languages.api import Span

_FULL_STOP = re.compile(r"\.(?<!\.\.)(?=\s|\Z)")
_START = re.compile(r"\s*+(?P<form>-\s*+(?P<attribute>[a-z]\w*+)\s*+\(?\s*+)?")
_TEST_MACRO = re.compile(r"(?:TEST|EUNIT)\s*+\)")


class Form(NamedTuple):
    attribute: str  # such as "include", or "" for a function
    start: int
    body: Span  # what follows an attribute's name and its bracket, or all of a function


def forms_outside_tests(text: str) -> Iterator[Form]:
    """The forms of a masked text, less those that are compiled only if `TEST` is defined."""
    # For each open condition: whether this branch is for tests, and whether the other one is.
    conditions: list[tuple[bool, bool]] = []
    test_branches = 0
    for form in _forms(text):
        if form.attribute in ("if", "ifdef", "ifndef"):
            is_about_tests = bool(_TEST_MACRO.match(text, form.body.start))
            is_for_tests = is_about_tests and form.attribute == "ifdef"
            conditions.append((is_for_tests, is_about_tests and not is_for_tests))
            test_branches += is_for_tests
        elif form.attribute in ("else", "elif", "endif") and conditions:
            is_for_tests, other_is_for_tests = conditions.pop()
            test_branches -= is_for_tests
            if form.attribute != "endif":
                conditions.append((other_is_for_tests, False))
                test_branches += other_is_for_tests
        elif not test_branches:
            yield form


def _forms(text: str) -> Iterator[Form]:
    ends = [stop.start() for stop in _FULL_STOP.finditer(text)]
    position = 0
    for end in [*ends, len(text)]:
        start = _START.match(text, position, end)
        assert start
        body = Span(start.end(), end)
        if start["attribute"]:
            yield Form(start["attribute"], start.start("form"), body)
        else:
            yield Form("", body.start, body)
        position = min(end + 1, len(text))

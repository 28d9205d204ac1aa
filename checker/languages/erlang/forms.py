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


class _Condition(NamedTuple):
    is_for_tests: bool  # the branch that is being read
    else_is_for_tests: bool


def forms_outside_tests(text: str) -> Iterator[Form]:
    """The forms of a masked text, less those that are compiled only if `TEST` is defined."""
    conditions: list[_Condition] = []  # those that are open
    test_branches = 0  # how many of them are in a branch for tests
    for form in _forms(text):
        if form.attribute in ("if", "ifdef", "ifndef"):
            is_about_tests = bool(_TEST_MACRO.match(text, form.body.start))
            is_for_tests = is_about_tests and form.attribute == "ifdef"
            conditions.append(_Condition(is_for_tests, is_about_tests and not is_for_tests))
            if is_for_tests:
                test_branches += 1
        elif form.attribute in ("else", "elif", "endif") and conditions:
            ended = conditions.pop()
            if ended.is_for_tests:
                test_branches -= 1
            if form.attribute != "endif":
                conditions.append(_Condition(ended.else_is_for_tests, else_is_for_tests=False))
                if ended.else_is_for_tests:
                    test_branches += 1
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

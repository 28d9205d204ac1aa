import tomllib

import pytest

from archline.checker.refactor.drafting.extras import Extra
from archline.checker.refactor.drafting.zone_text import with_zones

EXTRAS = [Extra("docs", "config"), Extra('é "x"', "test")]


@pytest.mark.parametrize(
    ("before", "tests"),
    [
        (b"", []),
        (b'exclude = ["old"]  # why', []),
        (b'[severity]\r\nUML022_CYCLE = "off"\r\n', []),
        (b'[zones]  # ours\ngenerated = ["made"]\n[gate]\npolicy = "strict"\n', []),
        (b'[zones]\ntest = [\n  "checks",  # why\n]\n', ["checks"]),
    ],
)
def test_the_zones_are_added_and_every_byte_is_kept(before, tests):
    after = with_zones("archline.toml", before, EXTRAS)
    zones = tomllib.loads(after.decode())["zones"]
    assert (zones["config"], zones["test"]) == (["docs"], ['é "x"', *tests])
    remaining = iter(after)
    assert all(byte in remaining for byte in before)
    assert b"\r" not in before or after.count(b"\n") == after.count(b"\r\n")


def test_pyproject_gets_the_table_under_its_tool():
    after = with_zones("pyproject.toml", b"[tool.archline]\n[tool.other]\n", EXTRAS)
    assert tomllib.loads(after.decode())["tool"]["archline"]["zones"]["config"] == ["docs"]


@pytest.mark.parametrize("before", [b'zones = {test = ["a"]}\n', b'zones.test = ["a"]\n'])
def test_a_table_in_another_form_is_left_alone(before):
    assert with_zones("archline.toml", before, EXTRAS) is None


def test_a_byte_order_mark_does_not_hide_the_table():
    edited = with_zones("archline.toml", b"\xef\xbb\xbf[zones]\n", [Extra("demo", "test")])
    assert edited == b'\xef\xbb\xbf[zones]\ntest = ["demo"]\n'


def test_a_heading_inside_a_string_is_not_written_under():
    before = b"[project]\nreadme.text = '''\n[tool.archline.zones]\n'''\n"
    assert with_zones("pyproject.toml", before, EXTRAS) is None

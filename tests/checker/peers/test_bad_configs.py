"""Configs of Python's linters that are odd, or past a limit."""

import json

import pytest
from translating import Translated, empty

from archline.canonical.base.errors import InvalidInput
from archline.checker.peers.matrix_text import matrix_bytes

CODE = empty("shop/ shop/web/ shop/db/")


def tach(*paths, settings="", rest=""):
    modules = ""
    for path in paths:
        modules += f"[[modules]]\npath = {json.dumps(path)}\ndepends_on = []\n"
    return Translated(CODE | {"tach.toml": f"{settings}\n{modules}{rest}"}, "tach.toml")


@pytest.mark.parametrize(
    ("paths", "cause"),
    [
        (["shop\\web"], "line 3: .* can have no backslash"),
        (["a" * 200 + "*"], "line 3: .* limit of 200 characters"),
        (["{" + ",".join(map(str, range(201))) + "}"], "line 3: .* limit of 200 alternatives"),
        (["*a*b*c*d*e*f*", "*g*h*i*j*k*l*"], "limit of 100 ways"),
        (["*?[0-9A-Za-z]*"], "limit of 100,000 steps"),
        (["*" + "x" * 190 + "[0-9A-Za-z]*"], "limit of 100,000 steps"),
    ],
    ids=["backslash", "length", "alternatives", "overlaps", "overlaps in all", "long overlaps"],
)
def test_a_glob_that_cannot_be_followed_is_refused(paths, cause):
    with pytest.raises(InvalidInput, match=cause):
        tach(*paths)


def test_globs_at_their_limits_are_translated():
    assert len(tach("a" * 199 + "*", "*b").rules) == 2
    assert len(tach("{" + ",".join(map(str, range(200))) + "}").rules) == 200


def test_the_root_is_inside_no_other_source_root():
    translated = tach("web", "db", settings='source_roots = [".", "*"]')
    assert translated.refuses("shop/web/__init__.py", "from .. import db")


@pytest.mark.parametrize("expression", ["a{99999999999}", "((){999}){999}", "a)(b"])
def test_an_expression_that_python_cannot_run_is_listed(expression):
    interface = f'[[interfaces]]\nexpose = ["a"]\nfrom = ["{expression}"]\n'
    assert tach("shop.web", rest=interface).omitted == [f"the interface of {expression}"]


def test_a_matrix_that_archline_would_refuse_is_not_written():
    translation = tach("shop.web", rest='cannot_depend_on_external = ["{x}"]\n').translation
    with pytest.raises(InvalidInput, match=r"cannot say what it says: .* has \{x\}"):
        matrix_bytes(translation, "tach.toml")


def test_a_number_too_long_to_print_is_refused():
    config = f'root_package = "shop"\n[[contracts]]\ntype = "layers"\nid = 0x{"f" * 4000}\n'
    with pytest.raises(InvalidInput, match="line 4: id must be a word"):
        Translated(CODE | {"importlinter.toml": config}, "importlinter.toml")

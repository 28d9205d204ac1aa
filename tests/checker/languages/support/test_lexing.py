"""The kit from which lexers are made."""

import re

import pytest

from archline.checker.languages.support.lexing import (
    Atom,
    BlockComment,
    Interpolation,
    Lexer,
    LineComment,
    Quoted,
)

LEXER = Lexer(
    [
        LineComment("//"),
        BlockComment(r"/\*", r"\*/", inner=r"/\*"),
        Atom(r"'(?:\\.|[^\\])'"),
        Quoted('#+"', lambda opening: re.escape(opening[::-1]), escape=None, spans_lines=True),
        Quoted('"', '"', code=Interpolation(r"\$\{", "{}")),
    ]
)


@pytest.mark.parametrize(
    ("source", "masked"),
    [
        ('a // "b\nc', "a      \nc"),
        ("a /* /* */\n*/ b", "a         \n   b"),
        ("f('\"', '(')", "f(''', ''')"),
        (r'"a\"//" b', '""""""" b'),
        ('##"a"#\n"## b', '"""""""""" b'),
        ('"a${f({}, "}")}b" c', '"""(f({}, """))"" c'),
    ],
)
def test_what_is_masked(source, masked):
    result = LEXER.mask(source)
    assert (result.text, result.fault()) == (masked, None)


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        ("a\n/* /* */ b", 2, "a comment is never closed"),
        ('a\n"b\nc', 2, "a string is never closed"),
        ('a\n"${b\nc', 2, "a string is never closed"),
        ('"${' * 500, 1, "strings are nested too deeply"),
        ("a\n\nf(", 3, "'(' is never closed"),
        ("a\n<<<<<<< ours\n", 2, "the file has a merge conflict marker"),
    ],
)
def test_damage_is_a_fault_and_keeps_the_length(source, line, cause):
    result = LEXER.mask(source)
    assert result.fault() == (line, cause)
    assert len(result.text) == len(source)


def test_a_string_is_found_by_where_it_starts():
    masked = LEXER.mask('f("a.b", "${c}")')
    plain, with_code = masked.strings[2], masked.strings[9]
    assert (masked.at(plain.content), plain.has_code, with_code.has_code) == ("a.b", False, True)
    assert masked.closing(1) == len(masked.text) - 1

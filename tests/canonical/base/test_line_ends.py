import pytest

from archline.canonical.base.line_ends import (
    CRLF,
    LF,
    line_end_of,
    text_to_lf,
    to_lf,
    with_line_end,
)


@pytest.mark.parametrize(
    ("data", "line_end"), [(b"", LF), (b"a\nb\r", LF), (b"a\r\n", CRLF), (b"a\nb\r\n", CRLF)]
)
def test_one_crlf_makes_it_the_line_end(data, line_end):
    assert line_end_of(data) == line_end


@pytest.mark.parametrize("data", [b"a\n\nb", b"a\r\n\r\nb"])
def test_a_file_gets_its_line_ends_back(data):
    assert to_lf(data) == b"a\n\nb"
    assert with_line_end(to_lf(data), line_end_of(data)) == data


def test_a_lone_cr_ends_a_line_in_text_but_not_for_git():
    assert to_lf(b"a\rb\r\n") == b"a\rb\n"
    assert text_to_lf("a\rb\r\n") == "a\nb\n"

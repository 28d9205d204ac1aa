import pytest

from archline import InvalidInput
from archline.canonical.base.encoding import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", ["", "a", "a --> 注文 🙂\r\n"])
def test_each_unicode_encoding_gives_the_same_text(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("encoding", "bad", "cause"),
    [
        ("utf-8", b"\xe9", "byte 0xe9 is not valid UTF-8"),
        ("utf-8-sig", b"\xe9", "byte 0xe9 is not valid UTF-8"),
        ("utf-16", b"\xdc\xdc", "byte 0xdc is not valid UTF-16"),
        ("utf-32", b"\xff\xff\xff\xff", "byte 0xff is not valid UTF-32"),
    ],
)
def test_a_bad_byte_has_its_line_and_column(encoding, bad, cause):
    with pytest.raises(InvalidInput) as raised:
        decode("a\n注文".encode(encoding) + bad)
    assert str(raised.value) == f"line 2, column 3: {cause}; save the file as UTF-8"


@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-32-be"])
def test_the_bom_gives_the_byte_order(encoding):
    assert decode("\ufeffa --> 注文".encode(encoding)) == "a --> 注文"


@pytest.mark.parametrize(
    "data", [bytes(4096), b"\0", "a --> b".encode("utf-16-le"), "a --> b".encode("utf-32-be")]
)
def test_zeros_without_a_bom_are_not_guessed_at(data):
    with pytest.raises(InvalidInput, match="line 1, column 1: the file is binary"):
        decode(data)

"""Line ends. archline works with LF, and gives a file back the line ends that it had."""

LF = b"\n"
CRLF = b"\r\n"


def has_crlf(data: bytes) -> bool:
    return CRLF in data


def line_end_of(data: bytes) -> bytes:
    """CRLF if any line ends that way, and otherwise LF."""
    if has_crlf(data):
        return CRLF
    return LF


def to_lf(data: bytes) -> bytes:
    """The data with LF for each CRLF, as git would store it. A lone CR stays."""
    # One byte is quicker to seek than two, by 5% of the row "merge, two edits of 10 records".
    if b"\r" not in data:
        return data
    return data.replace(CRLF, LF)


def with_line_end(data: bytes, line_end: bytes) -> bytes:
    """Data that has LF line ends, with `line_end` in their place."""
    if line_end == LF:
        return data
    return data.replace(LF, line_end)


def text_to_lf(text: str) -> str:
    """The text with LF for each CRLF and for each lone CR, as an editor shows it."""
    return cr_to_lf(crlf_to_lf(text))


def crlf_to_lf(text: str) -> str:
    if "\r" not in text:  # quicker to seek, as in `to_lf`
        return text
    return text.replace("\r\n", "\n")


def cr_to_lf(text: str) -> str:
    """For text that has no CRLF left, in a language where a lone CR ends a line too."""
    return text.replace("\r", "\n")


def cr_only_to_lf(text: str) -> str:
    """The text with LF for each CR, if its lines end in CR alone. No offset changes."""
    if "\r" not in text or "\n" in text.rstrip():
        return text
    return cr_to_lf(text.rstrip()) + text[len(text.rstrip()) :]


def lines_of(data: bytes) -> set[bytes]:
    """The lines of a JSON file, less the commas between them, which move as records come and go."""
    without_commas = to_lf(data).replace(b"," + LF, LF)
    return set(without_commas.split(LF))

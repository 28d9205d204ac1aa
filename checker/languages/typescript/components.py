"""The scripts inside Vue, Svelte and Astro components."""

import re

from archline.canonical.base.encoding import UTF16_MARKS, decode

SUFFIXES = (".vue", ".svelte", ".astro")

_SCRIPT_OR_COMMENT = re.compile(
    rb"""<!--.*?(?:-->|\Z)
      | <script(?=[\s>])(?P<attributes>(?:[^<>"']|"[^"]{0,999}"|'[^']{0,999}')*)>
        (?:(?<=/>)|(?P<code>.*?)(?:</script|\Z))""",
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
_FRONT_MATTER = re.compile(rb"\s*---(?P<code>.*?)(?:^---|\Z)", re.DOTALL | re.MULTILINE)


def scripts_in(data: bytes, suffix: str) -> tuple[bytes, str]:
    """The code alone, with each line where it was, and the suffix to read it as."""
    data = decode(data).encode() if data.startswith(UTF16_MARKS) else data
    front = _FRONT_MATTER.match(data.replace(b"\xef\xbb\xbf", b"   ", 1))
    blocks = [front] if front and suffix == ".astro" else []
    language = ".ts"
    for tag in _SCRIPT_OR_COMMENT.finditer(data, blocks[0].end() if blocks else 0):
        if tag["code"] and b"json" not in tag["attributes"]:
            blocks.append(tag)
            language = ".tsx" if re.search(rb"lang=.[jt]sx", tag["attributes"]) else language
    pieces, done = list[bytes](), 0
    for block in blocks:
        pieces += (b"\n" * data.count(b"\n", done, block.start("code")), block["code"], b";")
        done = block.end("code")
    return b"".join(pieces), language

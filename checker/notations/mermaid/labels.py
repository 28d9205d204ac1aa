"""From a label as written to the text that is shown."""

import re

_MARKUP = re.compile(r"[`\n<#]")
_LINE_BREAK = re.compile(r"<br\s*/?>", re.I)
_ENTITY = re.compile(r"#(\w{1,32});", re.ASCII)


def shown(written: str) -> str:
    text = written.strip()
    if not _MARKUP.search(text):
        return text
    if len(text) > 1 and text[0] == text[-1] == "`":  # a Markdown string
        text = text[1:-1].strip()
    text = "\n".join(row.strip() for row in text.split("\n"))
    # Entities come last, so that an escaped `<br>` or space stays what it is.
    return _ENTITY.sub(_character, _LINE_BREAK.sub("\n", text))


def _character(entity: re.Match[str]) -> str:
    if entity[1].isdigit():
        code = int(entity[1])
        return chr(code) if code <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF else entity[0]
    from html.entities import html5

    return html5.get(entity[1] + ";", entity[0])

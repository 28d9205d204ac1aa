"""From a label as written to the text that is shown."""

import re

from archline.checker.notations.text.characters import is_character

_LINE_BREAK = re.compile(r"<br\s*/?>", re.IGNORECASE)
_ENTITY = re.compile(r"#(?P<code>\w{1,32});", re.ASCII)


def label_text(written: str) -> str:
    """The label without Markdown's backticks, and with its line breaks and entities read."""
    text = written.strip()
    is_markdown = len(text) > 1 and text.startswith("`") and text.endswith("`")
    if is_markdown:
        text = text[1:-1].strip()
    text = "\n".join(row.strip() for row in text.split("\n"))
    text = _LINE_BREAK.sub("\n", text)
    # Entities come last, so that an escaped `<br>` or space stays what it is.
    return _ENTITY.sub(_character, text)


def _character(entity: re.Match[str]) -> str:
    """What `#35;` or `#amp;` stands for. An unknown entity stays as it is."""
    code = entity["code"]
    if code.isdigit():
        if is_character(int(code)):
            return chr(int(code))
        return entity[0]
    # Imported late for start-up time: the table is large, and few labels need it.
    from html.entities import html5

    return html5.get(f"{code};", entity[0])

"""Telling the notation of text that has no file name to go by."""

import re

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput

_MERMAID_HEADER = re.compile(
    r"(?:flowchart|graph)(?:-\w+)?(?:\s+[\w<>^]{1,2})?\s*(?:;|%%|$)"
    r"|(?:\w+Diagram(?:-v2)?|C4[A-Z]\w+|\w+-beta|gantt|pie|journey|gitGraph|mindmap|timeline|kanban"
    r"|quadrantChart|zenuml)(?:\s+\w|\s*(?:[;:]|$))|%%|---$",
    re.IGNORECASE,
)


def guess_notation(data: bytes) -> str:
    text = decode(data).lstrip()
    # `[Web] --> [Shop]` starts as a JSON list does.
    if not text or re.match(r'\{|\[\s*[]{"\d]|/[/*]', text):
        return "graph"
    if text.startswith(("```", "~~~")):
        raise InvalidInput("this is Markdown; give the text inside the fence", 1)
    return (
        "mermaid" if _MERMAID_HEADER.match(re.split(r"[\r\n]", text, maxsplit=1)[0]) else "plantuml"
    )

"""The blocks of a Vue component that are no code, such as `<docs>`, though they may quote some."""

import re

_TAG_OR_COMMENT = re.compile(
    r"""
      <!-- .*? (?: --> | \Z )
    | < (?P<slash> /? ) (?P<name> [A-Za-z][\w:-]*+ )
        (?> [^<>"'] | "[^"]{0,999}" | '[^']{0,999}' )*+ >?
    """,
    re.DOTALL | re.VERBOSE,
)


def without_custom_blocks(text: str) -> str:
    """The text with spaces for what those blocks hold. A block starts its line."""
    pieces = []
    done = 0
    position = 0
    depth = 0  # of templates
    while True:
        tag = _TAG_OR_COMMENT.search(text, position)
        if tag is None:
            break
        position = tag.end()
        name = tag["name"]
        if not name or tag[0].endswith("/>"):
            continue
        if name == "template":
            depth += -1 if tag["slash"] else 1
        elif depth == 0 and not tag["slash"]:
            end = text.find(f"</{name}", position)
            if end == -1:
                break
            starts_its_line = text[tag.start() - 1 : tag.start()] in ("", "\n")
            if starts_its_line and name not in ("script", "style"):
                pieces += [text[done:position], re.sub(".", " ", text[position:end])]
                done = end
            position = end
    return "".join(pieces) + text[done:]

"""ERB templates, respelled as Ruby in which each name keeps its offset."""

import re

from archline.checker.languages.support.lines import as_spaces

_TAG = r"(?s)<%%|<%(?P<kind>==|[-=\#]?)(?P<code>.*?)(?:-?%>|\Z)"


def as_ruby(template: str, *, keep_lines: bool = False) -> str:
    """A tag that may end in a comment is closed by a line end, unless the lines are to be kept."""
    pieces = []
    done = 0
    for tag in re.finditer(_TAG, template):
        code = tag["code"]
        if code is None:
            continue
        pieces.append(as_spaces(template[done : tag.start("code")]))
        if tag["kind"] == "#":
            pieces[-1] = pieces[-1][:-1] + "#"
            code = re.sub(r"\n.", "\n#", code)
        pieces.append(code)
        done = tag.end("code")
        if done < tag.end():
            may_be_comment = tag["kind"] == "#" or "#" in code.rpartition("\n")[2]
            pieces.append(_closing(may_be_comment, keep_lines))
            done += 1
    pieces.append(as_spaces(template[done:]))
    return "".join(pieces)


def _closing(may_be_comment: bool, keep_lines: bool) -> str:
    if not may_be_comment:
        return ";"
    return " " if keep_lines else "\n"

"""Taking out what the grammar fails on: a heredoc that opens in the `#{…}` of another."""

import re

_INNER_HEREDOC = r"""\#\{[^#{}<]*+(?P<opening><<[~-]?(?P<quote>['"]?)(?P<word>\w++)(?P=quote))"""


def without_inner_heredocs(code: str) -> str:
    """Each is a `0` instead, and all else keeps its place."""
    pieces = []
    done = 0
    for heredoc in re.finditer(_INNER_HEREDOC, code):
        if heredoc.start() < done:
            continue
        body = code.find("\n", heredoc.end())
        closing = re.compile(rf"(?m)^[ \t]*+{heredoc['word']}\r?$").search(code, heredoc.end())
        if closing is None:
            break
        pieces.append(code[done : heredoc.start("opening")])
        pieces.append("0".ljust(len(heredoc["opening"])))
        pieces.append(code[heredoc.end() : body])
        pieces.append(re.sub(".", " ", code[body : closing.end()]))
        done = closing.end()
    pieces.append(code[done:])
    return "".join(pieces)

"""ES modules and stylesheets name a file by a URL, in which some characters mean something else."""

from archline.canonical.base.wording import quote
from archline.checker.languages.api import Span
from archline.checker.refactor.moving.move import Move
from archline.checker.refactor.moving.rewriters.shared.reading import refusal_at


def keep_url(move: Move, path: str, span: Span, new_name: str, also: str = "") -> None:
    """Refuses a name that gains one. An escape would not do, since the compiler reads none."""
    name = move.text(path)[span.start : span.end].removeprefix("#")
    for character in f"#?%{also}":
        if new_name.removeprefix("#").count(character) > name.count(character):
            cause = (
                f"{quote(new_name)} is read as a URL, so it cannot have {quote(character)} in it"
            )
            raise refusal_at(move, path, span.start, cause)

"""The answer that each failure of the editor's routes gets."""

from collections.abc import Callable
from http import HTTPStatus

from archline.app.editor.live_diagram import BadRef
from archline.app.editor.outcomes import Conflicted, FileUnavailable, line_of
from archline.app.editor.source import Unopened
from archline.app.editor.starting import NameTaken
from archline.canonical.base.errors import ArchlineError
from archline.server.answers import Answer, Refused, answer, failure

_STATUSES: dict[type[ArchlineError], HTTPStatus] = {
    BadRef: HTTPStatus.BAD_REQUEST,
    FileUnavailable: HTTPStatus.LOCKED,
    NameTaken: HTTPStatus.CONFLICT,
}


def answered(work: Callable[[], Answer]) -> Answer:
    """The work's answer, or that for its failure."""
    try:
        return work()
    except Conflicted as conflicted:
        return _conflict(conflicted)
    except Unopened as unopened:
        fields = {"error": str(unopened), "stamp": unopened.stamp}
        if unopened.is_gone:
            return answer(HTTPStatus.NOT_FOUND, fields)
        return answer(HTTPStatus.UNPROCESSABLE_ENTITY, fields)
    except (Refused, OSError) as error:
        return failure(error)
    except ArchlineError as error:
        status = _STATUSES.get(type(error), HTTPStatus.UNPROCESSABLE_ENTITY)
        return answer(status, {"error": str(error)})


def _conflict(conflicted: Conflicted) -> Answer:
    rows = []
    for conflict in conflicted.conflicts:
        rows.append(
            {
                "what": str(conflict.key),
                "cause": conflict.cause,
                "mine": line_of(conflict.ours),
                "theirs": line_of(conflict.theirs),
            }
        )
    fields = {"rev": conflicted.rev, "error": str(conflicted), "conflicts": rows}
    return answer(HTTPStatus.CONFLICT, fields)

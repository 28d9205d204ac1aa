"""Reading the JSON that another program wrote."""

import json
from collections.abc import Callable
from typing import Any

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import TOO_DEEP, ArchlineError, InvalidInput, JsonPath
from archline.canonical.base.line_ends import cr_only_to_lf
from archline.canonical.base.wording import quote
from archline.canonical.jsontext.locate import TextLines
from archline.checker.model.place import Place

# Finding a value's line reads the text once for each level. Its path is always given.
_LONGEST_TEXT_WITH_LINES = 20_000_000


class JsonInput:
    """The `value` of the JSON called `name`, less its nulls. Raises `ArchlineError`.

    It is never written back, so needs none of the exact parser's care, and may be far larger.
    `unwrap` takes away whatever may stand around the JSON.
    """

    def __init__(
        self,
        name: str,
        data: bytes,
        *,
        unique_keys: bool = False,
        unwrap: Callable[[str], str] | None = None,
    ) -> None:
        self._name = name
        try:
            self._text = cr_only_to_lf(decode(data))
            if unwrap is not None:
                self._text = unwrap(self._text)
            self.value = _parse(self._text, unique_keys)
        except InvalidInput as error:
            raise ArchlineError(f"{Place(name, error.line)}: {error.cause}") from None

    def place_of(self, path: JsonPath) -> Place:
        if len(self._text) > _LONGEST_TEXT_WITH_LINES:
            return Place(self._name)
        return Place(self._name, TextLines(self._text).line_of(path))


def _parse(text: str, unique_keys: bool) -> Any:
    if not text or text.isspace():
        raise InvalidInput("it is empty, so what was to write it may have failed")
    try:
        if unique_keys:
            return json.loads(text, object_pairs_hook=_with_unique_keys)
        return json.loads(text, object_hook=_without_nulls)
    except InvalidInput:
        raise
    except json.JSONDecodeError as error:
        near = text[error.pos : error.pos + 40].partition("\n")[0]
        raise InvalidInput(f"not valid JSON: {error.msg}, at {near!r}", error.lineno) from None
    except RecursionError:
        raise InvalidInput(TOO_DEEP) from None
    except ValueError:
        raise InvalidInput("a number has too many digits") from None


def _with_unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    value: dict[str, Any] = {}
    for key, item in pairs:
        if key in value:
            raise InvalidInput(f"an object has the key {quote(key)} twice")
        value[key] = item
    return _without_nulls(value)


def _without_nulls(value: dict[str, Any]) -> dict[str, Any]:
    if None not in value.values():
        return value
    return {key: item for key, item in value.items() if item is not None}


def one_line(text: str, longest: int) -> str:
    """Another's words, fit for one line of a report or of the baseline."""
    line = " ".join(text[: 2 * longest].encode(errors="replace").decode().split())
    if len(line) > longest or len(text) > 2 * longest:
        return line[:longest] + "..."
    return line

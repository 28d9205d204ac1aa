"""archline's settings in the comments of a text diagram."""

import json
import re
from collections.abc import Iterator
from typing import Any

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.wording import did_you_mean, quote
from archline.checker.model.place import Place
from archline.checker.notations.text.sketch import Line, Sketch

# The colon is easy to forget, and a diagram must not stay unchecked for it.
_MARK = re.compile(r"[\s*']*archline(?:\s*:|\s*$|(?=\s+\w+=))(.*)", re.IGNORECASE)

_KNOWN = ("parent", "matrix", "root", "refs", "id", "reconcile", "skip")
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_NEXT_WORD = r"(?:parent|matrix|root) ?=|(?:refs|id) |(?:reconcile|skip)(?: |$)|\w+="
_VALUE = rf"(?P<value>{_QUOTED}(?: ?, ?{_QUOTED})*(?= |$)|[^ ].*?(?= (?:{_NEXT_WORD})|$))"
_SETTING = re.compile(
    r"(?:(?P<flag>reconcile|skip)(?= |$)"
    rf"|(?:(?P<path>parent|matrix|root)|(?P<about>refs|id) (?P<node>{_QUOTED}|[^=]+?))"
    rf" ?= ?{_VALUE}) ?",
    re.IGNORECASE,
)


class Settings:
    """Reads them from `sketch`, which gets a fault for each that makes no sense."""

    def __init__(self, sketch: Sketch) -> None:
        self.opted_in = False
        self.skip = False
        self.header: dict[str, Any] = {}  # as the `archline` key of a graph document has them
        self.places: dict[str, Place] = {}
        self.refs: list[tuple[str, list[str], Place]] = []
        self.real_ids: dict[str, str] = {}  # by alias, for ids that the notation cannot spell
        self._file = sketch.place.file
        self._standalone = set[str]()  # included files with settings of their own
        for line in (line for comment in sketch.comments for line in _marked(comment)):
            self.opted_in |= line.place.file == self._file
            try:
                self._read(line)
            except InvalidInput as error:
                sketch.fail(line.place, error.cause)
        # Such a file is judged itself, and its refs may start at another root.
        self.refs = [refs for refs in self.refs if refs[2].file not in self._standalone]

    def _read(self, line: Line) -> None:
        # Runs of spaces are folded outside quotes, so that the grammar need not backtrack.
        text = re.sub(rf"({_QUOTED[:-1]}\"?)|\s+", lambda m: m[1] or " ", line.text.strip())
        offset = 0
        while offset < len(text):
            setting = _SETTING.match(text, offset)
            if setting is None:
                raise InvalidInput(_complaint(text[offset:]))
            self._take(setting, line.place)
            offset = setting.end()

    def _take(self, setting: re.Match[str], place: Place) -> None:
        key = (setting["flag"] or setting["path"] or setting["about"]).lower()
        if key == "skip":
            self.skip |= place.file == self._file
        elif key == "id":
            self.real_ids[_unquoted(setting["node"])] = _unquoted(setting["value"])
        elif key == "refs":
            listed = re.findall(rf"{_QUOTED}|[^, ][^,]*", setting["value"])
            refs = [_unquoted(ref.strip()) for ref in listed]
            self.refs.append((_unquoted(setting["node"]), refs, place))
        elif place.file != self._file:
            self._standalone.add(place.file)
        else:
            value = key == "reconcile" or _unquoted(setting["value"].removesuffix(","))
            if self.header.setdefault(key, value) != value:
                raise InvalidInput(f"{key} is set twice: here, and at {self.places[key]}")
            self.places.setdefault(key, place)


def _marked(comment: Line) -> Iterator[Line]:
    file, first, _ = comment.place
    for offset, text in enumerate(comment.text.split("\n")):
        if mark := _MARK.match(text):
            yield Line(mark[1], Place(file, (first or 1) + offset))


def _complaint(text: str) -> str:
    word = re.split(r"[ =]", text, maxsplit=1)[0]
    if word.lower() not in _KNOWN:
        return f"unknown setting {quote(word)}; {did_you_mean(word, _KNOWN)}"
    forms = {"refs": "refs ID=PATH,PATH", "id": 'id ALIAS="ID"', "skip": "skip"}
    form = forms.get(word.lower(), "reconcile" if word == "reconcile" else f"{word}=PATH")
    return f"the setting {quote(text)} must have the form `{form}`"


def _unquoted(text: str) -> str:
    if not re.fullmatch(_QUOTED, text):
        return text
    try:
        value: str = json.loads(text)
        return value.encode().decode()
    except ValueError:
        raise InvalidInput(f"{text} is not a valid JSON string") from None

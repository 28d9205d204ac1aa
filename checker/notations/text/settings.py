"""archline's settings in the comments of a text diagram."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.wording import did_you_mean, quote
from archline.checker.model.place import Place
from archline.checker.notations.text.sketch import Line, Sketch

_KEYS = ("parent", "matrix", "root", "refs", "id", "reconcile", "skip")

# The colon is easy to forget, and a diagram must not stay unchecked for it.
_SETTINGS_COMMENT = re.compile(
    r"[\s*']*archline(?:\s*:|\s*$|(?=\s+\w+=))(?P<settings>.*)", re.IGNORECASE
)

_INSIDE_QUOTES = r'(?:[^"\\]|\\.)*'
_QUOTED = f'"{_INSIDE_QUOTES}"'
_STRING_OR_SPACES = re.compile(rf'(?P<string>"{_INSIDE_QUOTES}"?)|\s+')

_FLAG_KEY = "reconcile|skip"
_PATH_KEY = "parent|matrix|root"
_NODE_KEY = "refs|id"
_NEXT_SETTING = rf"(?:{_PATH_KEY}) ?=|(?:{_NODE_KEY}) |(?:{_FLAG_KEY})(?: |$)|\w+="
_QUOTED_VALUES = rf"{_QUOTED}(?: ?, ?{_QUOTED})*(?= |$)"
_BARE_VALUE = rf"[^ ].*?(?= (?:{_NEXT_SETTING})|$)"  # it may have spaces in it
_SETTING = re.compile(
    rf"""
    (?:
        (?P<flag_key> {_FLAG_KEY} )
        (?P<only_rules> (?<=reconcile) [ ]? = [ ]? rules )? (?= [ ] | $ )
    |
        (?:
            (?P<path_key> {_PATH_KEY} )
            | (?P<node_key> {_NODE_KEY} ) [ ] (?P<node> {_QUOTED} | [^=]+? )
        )
        [ ]? = [ ]?
        (?P<value> (?-x:{_QUOTED_VALUES}|{_BARE_VALUE}) )    # spaces count in these two
    )
    [ ]?
    """,
    re.IGNORECASE | re.VERBOSE,
)
_REF = re.compile(rf"{_QUOTED}|[^, ][^,]*")


class RefsSetting(NamedTuple):
    node: str
    refs: list[str]
    place: Place


class Settings:
    """The settings in a sketch's comments. The sketch gets an error for each that is wrong."""

    def __init__(self, sketch: Sketch) -> None:
        self.opted_in = False
        self.skip = False
        self.header: dict[str, str | bool] = {}  # as under `archline` in a graph document
        self.places: dict[str, Place] = {}  # of each key of the header
        self.refs: list[RefsSetting] = []
        self.real_ids: dict[str, str] = {}  # by alias, for ids that the notation cannot spell
        self._own_file = sketch.place.file
        self._standalone_files: set[str] = set()  # included files with a header of their own

        for line in _settings_lines(sketch.comments):
            if line.place.file == self._own_file:
                self.opted_in = True
            try:
                self._read_line(line)
            except InvalidInput as error:
                sketch.fail(line.place, error.cause)
        # A standalone file is judged itself, and its refs may start at another root.
        self.refs = [refs for refs in self.refs if refs.place.file not in self._standalone_files]

    def _read_line(self, line: Line) -> None:
        text = _with_single_spaces(line.text)
        offset = 0
        while offset < len(text):
            setting = _SETTING.match(text, offset)
            if setting is None:
                raise InvalidInput(_why_not_a_setting(text[offset:]))
            self._apply(setting, line.place)
            offset = setting.end()

    def _apply(self, setting: re.Match[str], place: Place) -> None:
        key = (setting["flag_key"] or setting["path_key"] or setting["node_key"]).lower()
        is_included = place.file != self._own_file
        if key == "skip":
            if not is_included:
                self.skip = True
        elif key == "id":
            self.real_ids[_unquoted(setting["node"])] = _unquoted(setting["value"])
        elif key == "refs":
            refs = [_unquoted(ref.strip()) for ref in _REF.findall(setting["value"])]
            self.refs.append(RefsSetting(_unquoted(setting["node"]), refs, place))
        elif is_included:
            self._standalone_files.add(place.file)
        elif setting["only_rules"]:
            self._set_in_header(key, "rules", place)
        elif key == "reconcile":
            self._set_in_header(key, True, place)
        else:
            self._set_in_header(key, _unquoted(setting["value"].removesuffix(",")), place)

    def _set_in_header(self, key: str, value: str | bool, place: Place) -> None:
        if key not in self.header:
            self.header[key] = value
            self.places[key] = place
        elif self.header[key] != value:
            raise InvalidInput(f"{key} is set twice: here, and at {self.places[key]}")


def _settings_lines(comments: list[Line]) -> Iterator[Line]:
    """What follows `archline:`, for each line of a comment that starts so."""
    for comment in comments:
        first_number = comment.place.line or 1
        for number, text in enumerate(comment.text.split("\n"), first_number):
            found = _SETTINGS_COMMENT.match(text)
            if found:
                yield Line(found["settings"], Place(comment.place.file, number))


def _with_single_spaces(text: str) -> str:
    """The text with one space for each run outside quotes, so that the grammar stays simple."""

    def replacement(found: re.Match[str]) -> str:
        return found["string"] or " "

    return _STRING_OR_SPACES.sub(replacement, text.strip())


def _why_not_a_setting(text: str) -> str:
    word = re.split(r"[ =]", text, maxsplit=1)[0]
    if word.lower() not in _KEYS:
        return f"unknown setting {quote(word)}; {did_you_mean(word, _KEYS)}"
    if word == "reconcile":
        return f"the setting {quote(text)} must have the form `reconcile` or `reconcile=rules`"
    forms = {"refs": "refs ID=PATH,PATH", "id": 'id ALIAS="ID"', "skip": "skip"}
    form = forms.get(word.lower(), f"{word}=PATH")
    return f"the setting {quote(text)} must have the form `{form}`"


def _unquoted(text: str) -> str:
    """The value of a JSON string. Other text stays as it is."""
    if not re.fullmatch(_QUOTED, text):
        return text
    try:
        value: str = json.loads(text)
        value.encode()  # refuses half a surrogate pair, which `json` lets through
    except ValueError:
        raise InvalidInput(f"{text} is not a valid JSON string") from None
    return value

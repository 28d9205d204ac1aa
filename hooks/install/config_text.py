"""Adding archline's hook to the text of a pre-commit config, with every byte of that kept.

No YAML library keeps comments, quotes and indentation, so this finds the list `repos` by its
lines. It refuses whatever it is not sure of.
"""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import line_end_of
from archline.hooks.install.origin import Origin
from archline.hooks.install.yaml_lines import Line, fault_at, lines_of

HOOK_ID = "archline-check"

_BOM = "\ufeff"
_KEEP_BAD_BYTES = "surrogateescape"
_HAS_HOOK = rf"""(?m)^[^#\n]*\bid["']?[ \t]*:[ \t]*["']?{HOOK_ID}(?![\w-])"""
_COMMIT_STAGE = r"(?<![\w-])(pre-)?commit(?![\w-])"
_DOCUMENT_START = r"(?>[ \t]*+(?>#[^\n]*+|\r)?+\n)*+---(?>[ \t]++(?>#[^\n]*+)?+)?+\r?(?:\n|\Z)"
_KEY = re.compile(r"""(?P<quote>["']?)(?P<name>\w[\w.-]*+)(?P=quote)[ \t]*+:(?![^ \t\r\n])""")
_NO_ITEMS_YET = re.compile(r"(?P<brackets>[ \t]++\[ *+\])?(?:[ \t]++#|[ \t]*+(?:\r?\n|\Z))")
_ITEM = re.compile(r"(?P<indent> *+)-(?:(?P<gap> ++)(?=\S)|(?![^ \r\n]))")
_NOT_A_LIST = "`repos` is not a list with an item on each line"
_REFUSED = {
    r"\r(?!\n)": "its lines end in CR",
    "[\x85\u2028\u2029\ufeff]": "it has a line separator or a byte order mark of Unicode's",
    r"(?m)^(<{7}|>{7})": "it has conflict markers",
}
_PLAIN_TEXT = r"[A-Za-z/][\w/.@+~%-]*(:[\w/.@+~%-]+)*"
# A clean merge makes its commit without the stage `pre-commit`.
_NEW_FILE_START = "default_install_hook_types: [pre-commit, pre-merge-commit]\n"


class HookEntry(NamedTuple):
    origin: Origin | None  # with none, the hook runs the archline on the PATH
    extras: Sequence[str]


class _Style(NamedTuple):
    """How the items of a list are written."""

    indent: str = "  "
    dash: str = "- "


def snippet(entry: HookEntry) -> str:
    """A config that has only this hook."""
    return "repos:\n" + _item(entry, _Style())


def new_config(entry: HookEntry) -> bytes:
    return (_NEW_FILE_START + snippet(entry)).encode()


def has_hook(data: bytes) -> bool:
    return re.search(_HAS_HOOK, data.decode(errors=_KEEP_BAD_BYTES)) is not None


def has_hook_at_commit(data: bytes) -> bool:
    """Whether some entry of the hook has no `stages`, or has the commit among them."""
    text = re.sub(r"#.*", "", data.decode(errors=_KEEP_BAD_BYTES))
    for found in re.finditer(_HAS_HOOK, text):
        column = found[0].rindex("id")
        # The entry ends at a brace, or at a line that starts to the left of its `id`.
        end = rf"\}}|\n {{0,{max(column - 2, 0)}}}\S"
        entry = re.split(end, text[found.end() :], maxsplit=1)[0]
        if "stages" not in entry or re.search(_COMMIT_STAGE, entry):
            return True
    return False


def with_hook(data: bytes, entry: HookEntry) -> bytes:
    """The config with the hook as its last. Raises `InvalidInput` if that cannot be done safely."""
    if b"\0" in data:
        raise InvalidInput("it is not UTF-8")
    text = data.decode(errors=_KEEP_BAD_BYTES)
    body = text.removeprefix(_BOM)
    return (text.removesuffix(body) + _edited(body, entry)).encode(errors=_KEEP_BAD_BYTES)


def _edited(text: str, entry: HookEntry) -> str:
    lines = _lines_by_key(text).get("repos")
    if lines is None:
        return _with_lines(text, len(text), snippet(entry))
    heading, *items = lines
    value = _NO_ITEMS_YET.match(text, text.index(":", heading.start) + 1)
    if value is None:
        raise fault_at(text, heading.start, _NOT_A_LIST)
    if not items:
        edited = _with_lines(text, heading.end, _item(entry, _Style()))
        if value["brackets"]:
            return edited[: value.start()] + edited[value.end("brackets") :]
        return edited
    style = _style_of(text, items[0])
    # Comments at the margin belong to what follows, and indented ones to the last item.
    comments = re.compile(rf"(?>(?>[ \t\r]*+\n|#[^\n]*+\n)*+{style.indent} ++#[^\n]*+\n?)*+")
    end = comments.match(text, items[-1].end)
    assert end is not None
    return _with_lines(text, end.end(), _item(entry, style))


def _lines_by_key(text: str) -> dict[str, list[Line]]:
    """The lines of each top-level key, starting with its own."""
    for pattern, cause in _REFUSED.items():
        found = re.search(pattern, text)
        if found:
            raise fault_at(text, found.start(), cause)
    start = 0
    marker = re.match(_DOCUMENT_START, text)
    if marker:
        start = marker.end()
    by_key: dict[str, list[Line]] = {}
    current: list[Line] = []
    for line in lines_of(text, start):
        key = _KEY.match(text, line.start)
        if key and key["name"] == "repos" and "repos" in by_key:
            raise fault_at(text, line.start, "it has `repos` twice")
        if key:
            current = by_key.setdefault(key["name"], [])
        elif not by_key or not (text[line.start] == " " or _ITEM.match(text, line.start)):
            raise fault_at(text, line.start, "it is not one mapping in YAML's block style")
        current.append(line)
    return by_key


def _style_of(text: str, first_item: Line) -> _Style:
    found = _ITEM.match(text, first_item.start)
    if found is None:
        raise fault_at(text, first_item.start, _NOT_A_LIST)
    if found["gap"] is None:  # the item starts on the next line
        return _Style(found["indent"])
    return _Style(found["indent"], "-" + found["gap"])


def _with_lines(text: str, offset: int, added: str) -> str:
    if offset and text[offset - 1] != "\n":
        added = "\n" + added
    line_end = line_end_of(text.encode(errors=_KEEP_BAD_BYTES)).decode()
    return text[:offset] + added.replace("\n", line_end) + text[offset:]


def _item(entry: HookEntry, style: _Style) -> str:
    hook = [f"id: {HOOK_ID}"]
    if entry.origin is None:
        repo = ["repo: local"]
        # What `.pre-commit-hooks.yaml` says of the hook, which pre-commit cannot look up here.
        hook += ["name: archline check", "entry: archline hook", "language: system"]
        hook += ["pass_filenames: false", "always_run: true", "verbose: true"]
        hook += ["stages: [pre-commit, pre-merge-commit, pre-push, manual]"]
    else:
        repo = [f"repo: {_scalar(entry.origin.url)}", f"rev: {_revision(entry.origin.commit)}"]
    hook.append("args: [--fix]")
    if entry.origin is not None and entry.extras:
        hook.append(f'additional_dependencies: [".[{",".join(entry.extras)}]"]')
    lines = _as_item([*repo, "hooks:", *_as_item(hook, style)], style)
    return "".join(f"{line}\n" for line in lines)


def _as_item(lines: Sequence[str], style: _Style) -> list[str]:
    first, *rest = lines
    margin = style.indent + " " * len(style.dash)
    return [style.indent + style.dash + first, *(margin + line for line in rest)]


def _scalar(text: str) -> str:
    if re.fullmatch(_PLAIN_TEXT, text):
        return text
    return json.dumps(text, ensure_ascii=False)


def _revision(commit: str) -> str:
    """YAML would take `1234e56` for a number."""
    if re.fullmatch(r"\d+(e\d+)?|0b[01]+", commit):
        return f'"{commit}"'
    return commit

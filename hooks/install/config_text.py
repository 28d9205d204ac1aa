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

HOOK_ID = "archline-check"

_BOM = "\ufeff"
_KEEP_BAD_BYTES = "surrogateescape"
_HAS_HOOK = rf"""(?m)^[^#\n]*\bid["']?[ \t]*:[ \t]*["']?{HOOK_ID}(?![\w-])"""
_COMMIT_STAGE = r"(?<![\w-])(pre-)?commit(?![\w-])"
_REPOS = r"""["']?repos["']?[ \t]*:(?P<value>[^#\r\n]*)"""
_KEY = r"""["']?\w[\w.-]*["']?[ \t]*:(\s|$)"""
_ITEM = r"(?P<indent> *)-(?P<gap> +(?=\S)|\s*$)"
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
    lines = re.findall(r"[^\n]*\n|[^\n]+", body)
    _require_one_plain_document(lines)

    starts = [number for number, line in enumerate(lines) if re.match(_REPOS, line)]
    if len(starts) > 1:
        raise InvalidInput("it has `repos` twice", starts[1] + 1)
    if starts:
        lines[starts[0]] = _opened(lines[starts[0]], starts[0])
        position, style = _end_of_list(lines, starts[0])
        added = _item(entry, style)
    else:
        position = len(lines)
        added = snippet(entry)

    before = "".join(lines[:position])
    if before and not before.endswith("\n"):
        added = "\n" + added
    added = added.replace("\n", line_end_of(data).decode())
    edited = text.removesuffix(body) + before + added + "".join(lines[position:])
    return edited.encode(errors=_KEEP_BAD_BYTES)


def _require_one_plain_document(lines: Sequence[str]) -> None:
    has_begun = False
    for number, line in enumerate(lines, start=1):
        if "\r" in line.removesuffix("\r\n"):
            raise InvalidInput("its lines end in CR", number)
        if line.startswith(("<<<<<<<", ">>>>>>>")):
            raise InvalidInput("it has conflict markers", number)
        if _is_idle(line) or (re.match(r"---\s*(#|$)", line) and not has_begun):
            continue
        is_nested = has_begun and re.match(r"[ \t]|-\s", line)
        if not is_nested and not re.match(_KEY, line):
            raise InvalidInput("it is not one mapping in YAML's block style", number)
        has_begun = True


def _opened(line: str, number: int) -> str:
    """The line `repos:`, ready for items below it. Only an empty list's brackets have to go."""
    found = re.match(_REPOS, line)
    assert found is not None
    value = found["value"].strip()
    if not value:
        return line
    if re.fullmatch(r"\[ *\]", value):
        return re.sub(r"[ \t]*\[ *\]", "", line, count=1)
    raise InvalidInput("`repos` is not a list with an item on each line", number + 1)


def _end_of_list(lines: Sequence[str], start: int) -> tuple[int, _Style]:
    """The position after the last item. Comments at the margin belong to what follows."""
    end = start + 1
    style = None
    for number in range(start + 1, len(lines)):
        line = lines[number]
        if re.match(_KEY, line):
            break
        if _is_idle(line):
            # An indented one may be the last line of a script.
            if style is not None and line.strip() and line.startswith(f"{style.indent} "):
                end = number + 1
            continue
        if style is None:
            style = _style_of(line, number)
        end = number + 1
    return end, style or _Style()


def _style_of(first_item: str, number: int) -> _Style:
    found = re.match(_ITEM, first_item)
    if found is None:
        raise InvalidInput("`repos` is not a list with an item on each line", number + 1)
    if found["gap"].strip(" ") or not found["gap"]:  # the item starts on the next line
        return _Style(found["indent"])
    return _Style(found["indent"], "-" + found["gap"])


def _is_idle(line: str) -> bool:
    return not line.strip() or line.lstrip().startswith("#")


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

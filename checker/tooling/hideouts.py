"""Where a gate that is no longer seen may have moved to."""

import re

from archline.checker.tooling.steps import Unseen
from archline.checker.tooling.survey import Guard, tools_for
from archline.checker.tooling.wiring import Wiring

_HINTS = {
    "linter": r"lint|analy[sz]|quality|code.?style",
    "type checker": r"type.?check|check.?types|typing|analy[sz]|quality|\bcompile\b",
    "architecture check": r"architecture",
}
_NO_HINT = re.compile(r"^\s*(?:#|//|import |from )")


def hideouts_for(guard: Guard, old: Wiring, now: Wiring) -> list[Unseen]:
    """What archline cannot see into, if the change touches it or it is named for the job."""
    names = "|".join(re.escape(tool.name) for tool in tools_for(guard))
    hint = re.compile(rf"{_HINTS[guard.kind]}|\b(?:{names})\b", re.I)
    known_lines: dict[str, set[str]] = {}
    for unseen in old.unseen:
        known_lines.setdefault(unseen.name, set()).update(_lines(unseen))
    # A call of one of these that leads nowhere means that its task or script was deleted.
    followed = old.commands | {script.task for script in old.reached}

    hideouts = []
    if now.stopped_at:
        hideouts.append(Unseen(now.stopped_at, f"{now.stopped_at} (too much to follow)"))
    for unseen in now.unseen:
        if unseen.name in followed and unseen.name not in known_lines:
            continue
        new_lines = _lines(unseen) - known_lines.get(unseen.name, set())
        if unseen.may_run_anything:
            if new_lines or hint.search(unseen.name):
                hideouts.append(unseen)
        elif any(hint.search(line) and not _NO_HINT.match(line) for line in new_lines):
            hideouts.append(unseen)
    return hideouts


def _lines(unseen: Unseen) -> set[str]:
    return {unseen.name, *map(str.strip, unseen.text.split("\n"))}

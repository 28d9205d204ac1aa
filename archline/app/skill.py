"""Writing a coding agent's instructions for working with the diagrams."""

import os
from typing import NamedTuple

from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.files import read_if_present, replace_file
from archline.canonical.base.line_ends import line_end_of, with_line_end


class SkillFile(NamedTuple):
    """Where an agent looks for instructions, and the front matter that it wants there."""

    path: str
    front_matter: str = ""


class WrittenSkill(NamedTuple):
    name: str
    is_changed: bool


_WHEN = "Use when reading or changing an architecture diagram, or when archline refuses a commit."
AGENTS = {
    "claude": SkillFile(
        ".claude/skills/archline/SKILL.md", f"name: archline\ndescription: {_WHEN}"
    ),
    "cursor": SkillFile(".cursor/rules/archline.mdc", f"description: {_WHEN}\nalwaysApply: false"),
    "copilot": SkillFile(".github/instructions/archline.instructions.md", 'applyTo: "**"'),
    "windsurf": SkillFile(
        ".windsurf/rules/archline.md", f"trigger: model_decision\ndescription: {_WHEN}"
    ),
    "gemini": SkillFile("GEMINI.md"),
    "codex": SkillFile("AGENTS.md"),
    "opencode": SkillFile("AGENTS.md"),
}
_START_MARK = b"<!-- archline:start -->"
_END_MARK = b"<!-- archline:end -->"
_INSTRUCTIONS = b"""
## Architecture diagrams

archline checks this repository's diagrams, and may hold the code's imports to them.

- A `*.graph.json` file has one record a line. Find a node with `grep -n '"id":"NAME"' FILE`.
- Edit that one line, or use `archline node add|set|rm|rename` and `archline edge add|set|rm`.
  Never rewrite the whole file from a copy that you read earlier, or with another JSON formatter.
- Run `archline check --fix` before you commit. `archline explain CODE` says how to fix a finding.
- If an import is refused, change the code. Do not add to the baseline, weaken the matrix or
  skip the hook unless you are asked to.
- Exit code 3 means that someone else changed the graph: read it again and redo your edit.
- On `STALE_REV`, run `archline recover FILE`. Only a person should run `archline accept`.
"""


def write_skill(session: Session, agent: str) -> WrittenSkill:
    """Write the file of one of `AGENTS`. Only the part between the two marks is ever changed."""
    skill = AGENTS[agent]
    target = session.workspace.confined(skill.path)
    name = session.workspace.name_of(skill.path)
    seen = read_if_present(target)
    data = _with_instructions(seen or _new_file(skill), name)
    os.makedirs(os.path.dirname(target), exist_ok=True)
    replace_file(target, data, seen=seen)
    return WrittenSkill(name, is_changed=data != seen)


def _new_file(skill: SkillFile) -> bytes:
    if not skill.front_matter:
        return b""
    return f"---\n{skill.front_matter}\n---\n".encode()


def _with_instructions(data: bytes, name: str) -> bytes:
    if b"\0" in data:
        raise ArchlineError(f"{name} is not UTF-8, so it was left as it is")
    line_end = line_end_of(data)
    block = with_line_end(_START_MARK + _INSTRUCTIONS + _END_MARK, line_end)
    if _START_MARK not in data and _END_MARK not in data:
        return _with_blank_line(data, line_end) + block + line_end

    before, _, rest = data.partition(_START_MARK)
    has_one_of_each = data.count(_START_MARK) == 1 and data.count(_END_MARK) == 1
    if not has_one_of_each or _END_MARK not in rest:
        raise ArchlineError(f"{name} must have one archline:start mark and then one archline:end")
    _, _, after = rest.partition(_END_MARK)
    return before + block + after


def _with_blank_line(data: bytes, line_end: bytes) -> bytes:
    """The text with a blank line after it, unless there is no text."""
    if not data:
        return data
    if not data.endswith(b"\n"):
        data += line_end
    return data + line_end

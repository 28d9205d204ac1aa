"""Writing a coding agent's instructions for working with the diagrams."""

import os
from collections.abc import Callable
from typing import NamedTuple

from archline.app.session import Session
from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.canonical.base.files import read_if_present, replace_file
from archline.canonical.base.line_ends import line_end_of, with_line_end
from archline.canonical.jsontext.exact import parse_commented_json
from archline.checker.languages.support.manifests import as_strings, value_at
from archline.hooks.workspace import Workspace


class SkillFile(NamedTuple):
    """Where an agent looks for instructions, and the front matter that it wants there."""

    path: str
    front_matter: str = ""
    opening: str = ""  # what a new file says before archline's part
    note: str = ""  # for the user, if the file is not the usual one or has a side effect


class WrittenSkill(NamedTuple):
    name: str
    is_changed: bool
    notes: list[str]


_AGENTS_FILE = "AGENTS.md"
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
    "codex": SkillFile(_AGENTS_FILE),
    "opencode": SkillFile(_AGENTS_FILE),
}
_CODEX_OVERRIDE = "AGENTS.override.md"
_CODEX_MOST_BYTES = 32 * 1024  # the default of its `project_doc_max_bytes`
_CLAUDE_FILE = "CLAUDE.md"
_GEMINI_SETTINGS = ".gemini/settings.json"
_START_MARK = b"<!-- archline:start -->"
_END_MARK = b"<!-- archline:end -->"
_INSTRUCTIONS = b"""
## Architecture diagrams

archline checks this repository's diagrams, and may hold the code's imports to them.

- A `*.graph.json` file has one record a line. Find a node with `grep -n '"id":"NAME"' FILE`.
- Edit that one line, or use `archline node add|set|rm|rename` and `archline edge add|set|rm`.
  Change an id only with `node rename`, which takes the matrix and the baseline along.
  Never rewrite the whole file from a copy that you read earlier, or with another JSON formatter.
- `x` and `y` are a person's layout. Leave them out of a new node, and `archline tidy` places it.
- Move code with `archline move SOURCE DESTINATION`, which rewrites imports, refs and rules.
- Run `archline check --fix` before you commit. `archline explain CODE` says how to fix a finding.
- If an import is refused, change the code. Do not add to the baseline, weaken the matrix, write an
  ignore comment or skip the hook unless you are asked to.
- Exit code 3 means that someone else changed the graph: read it again and redo your edit.
- On `STALE_REV`, run `archline recover FILE`. Only a person should run `archline accept`.

To work off debt, run `archline next`, mend what it names, and run `archline baseline --prune`.
If the config has `[[linter]]` blocks, give both commands `--linters`.

To review a change, best with a reader that has not written it:

1. Run `archline review --prepare > packet.json`. The packet has all that is needed, and says how
   to answer. Answer every question in `answer.json`, and copy each quote from its line.
2. Run `archline review --import answer.json`. Exit code 2 names what is wrong with the answer, and
   1 means that the change is blocked. Any edit to the code needs a new packet.
3. Delete both files. Do not use `--record` unless you are asked to.
"""


def write_skill(session: Session, agent: str) -> WrittenSkill:
    """Write the file of one of `AGENTS`. Only the part between the two marks is ever changed."""
    skill = AGENTS[agent]
    if agent in _CHOOSERS:
        skill = _CHOOSERS[agent](session.workspace, skill)
    target = session.workspace.writable(skill.path)
    name = session.workspace.name_of(skill.path)
    seen = read_if_present(target)
    data = _with_instructions(seen or _new_file(skill), name)
    os.makedirs(os.path.dirname(target), exist_ok=True)
    replace_file(target, data, seen=seen)
    notes = []
    if skill.note:
        notes.append(skill.note)
    if agent == "codex" and data.index(_END_MARK) > _CODEX_MOST_BYTES:
        notes.append(f"Codex reads only the first 32 KiB of {name}: move archline's part up.")
    return WrittenSkill(name, is_changed=data != seen, notes=notes)


def _read_if_present(workspace: Workspace, path: str) -> bytes | None:
    """The file behind `path`, on disk or outside a sparse checkout."""
    return workspace.read_if_present(workspace.path_of(workspace.confined(path)))


def _for_codex(workspace: Workspace, usual: SkillFile) -> SkillFile:
    override = _read_if_present(workspace, _CODEX_OVERRIDE)
    if override and override.strip():
        note = f"Codex reads {_CODEX_OVERRIDE} in place of {usual.path}."
        return SkillFile(_CODEX_OVERRIDE, note=note)
    return _keeping_claude_file(workspace, usual)


def _for_opencode(workspace: Workspace, usual: SkillFile) -> SkillFile:
    if _would_hide_claude_file(workspace, usual):
        note = f"OpenCode reads {_CLAUDE_FILE} only while there is no {usual.path}."
        return SkillFile(_CLAUDE_FILE, note=note)
    return usual


def _keeping_claude_file(workspace: Workspace, skill: SkillFile) -> SkillFile:
    if not _would_hide_claude_file(workspace, skill):
        return skill
    return SkillFile(
        skill.path,
        opening=f"Read {_CLAUDE_FILE} too: it has this repository's other instructions.\n",
        note=f"OpenCode will read it in place of {_CLAUDE_FILE}, so it points to that file.",
    )


def _would_hide_claude_file(workspace: Workspace, skill: SkillFile) -> bool:
    """Whether OpenCode now falls back on CLAUDE.md, which it does not once there is AGENTS.md."""
    if skill.path != _AGENTS_FILE or workspace.exists(skill.path):
        return False
    return os.path.isfile(workspace.on_disk(_CLAUDE_FILE)) or workspace.is_off_disk(_CLAUDE_FILE)


def _for_gemini(workspace: Workspace, usual: SkillFile) -> SkillFile:
    """The project's settings may name other files to read in place of GEMINI.md."""
    data = _read_if_present(workspace, _GEMINI_SETTINGS)
    if not data:
        return usual
    try:
        settings = parse_commented_json(decode(data)).value
    except InvalidInput as error:
        raise ArchlineError(f"{workspace.name_of(_GEMINI_SETTINGS)}: {error}") from None
    names = as_strings(value_at(settings, "context", "fileName"))
    if not names or usual.path in names:
        return usual
    for name in names:
        if name.lower().endswith(".md") and os.path.basename(name) == name:
            chosen = SkillFile(name, note=f"{_GEMINI_SETTINGS} names it in place of {usual.path}.")
            return _keeping_claude_file(workspace, chosen)
    return usual._replace(note=f"Add it to context.fileName in {_GEMINI_SETTINGS} to have it read.")


# For the agents whose file depends on what the repository has already.
_CHOOSERS: dict[str, Callable[[Workspace, SkillFile], SkillFile]] = {
    "codex": _for_codex,
    "opencode": _for_opencode,
    "gemini": _for_gemini,
}


def _new_file(skill: SkillFile) -> bytes:
    if not skill.front_matter:
        return skill.opening.encode()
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

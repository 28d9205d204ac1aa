import os
import re

import click

from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.files import read_if_present, replace_file
from archline.cli.console import tell
from archline.hooks.workspace import Workspace

_WHEN = "Use when reading or changing an architecture diagram, or when archline refuses a commit."
# Where each agent looks, and the front matter that it wants there.
_AGENTS = {
    "claude": (".claude/skills/archline/SKILL.md", f"name: archline\ndescription: {_WHEN}"),
    "cursor": (".cursor/rules/archline.mdc", f"description: {_WHEN}\nalwaysApply: false"),
    "copilot": (".github/instructions/archline.instructions.md", 'applyTo: "**"'),
    "windsurf": (".windsurf/rules/archline.md", f"trigger: model_decision\ndescription: {_WHEN}"),
    "gemini": ("GEMINI.md", ""),
    "codex": ("AGENTS.md", ""),
    "opencode": ("AGENTS.md", ""),
}
_START, _END = b"<!-- archline:start -->", b"<!-- archline:end -->"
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


@click.command("skill", short_help="Write instructions for a coding agent.")
@click.argument(
    "agent", type=click.Choice([*_AGENTS, "claude-code"], case_sensitive=False), metavar="AGENT"
)
def command(agent: str) -> None:
    """Write a coding agent's instructions for working with the diagrams.

    AGENT is claude, cursor, copilot, windsurf, gemini, codex or opencode.
    Only the part between archline's two marks is ever changed.
    """
    workspace, (path, front_matter) = Workspace.around(), _AGENTS[agent.removesuffix("-code")]
    target, name = workspace.confined(path), workspace.name_of(path)
    seen = read_if_present(target)
    start = f"---\n{front_matter}\n---\n".encode() if front_matter else b""
    data = _with_instructions(seen or start, name)
    os.makedirs(os.path.dirname(target), exist_ok=True)
    replace_file(target, data, seen=seen)
    tell(f"{name} is up to date." if data == seen else f"Wrote {name}.")


def _with_instructions(data: bytes, name: str) -> bytes:
    if b"\0" in data:
        raise ArchlineError(f"{name} is not UTF-8, so it was left as it is")
    newline = b"\r\n" if b"\r\n" in data else b"\n"
    block = (_START + _INSTRUCTIONS + _END).replace(b"\n", newline)
    marks = list(re.finditer(b"%b|%b" % (_START, _END), data))
    if not marks:
        gap = b"" if not data else newline if data.endswith(b"\n") else newline * 2
        return data + gap + block + newline
    if [mark[0] for mark in marks] != [_START, _END]:
        raise ArchlineError(f"{name} must have one archline:start mark and then one archline:end")
    return data[: marks[0].start()] + block + data[marks[1].end() :]

import click

from archline.app.starting.skill import AGENTS, write_skill
from archline.cli.console import tell
from archline.cli.sessions import current_session

_OTHER_NAMES = {"claude-code": "claude"}


@click.command("skill", short_help="Write instructions for a coding agent.")
@click.argument(
    "agent", type=click.Choice([*AGENTS, *_OTHER_NAMES], case_sensitive=False), metavar="AGENT"
)
def command(agent: str) -> None:
    """Write a coding agent's instructions for working with the diagrams.

    AGENT is claude, cursor, copilot, windsurf, gemini, codex or opencode.
    Only the part between archline's two marks is ever changed.
    """
    skill = write_skill(current_session(), _OTHER_NAMES.get(agent, agent))
    if skill.is_changed:
        tell(f"Wrote {skill.name}.")
    else:
        tell(f"{skill.name} is up to date.")
    for note in skill.notes:
        tell(note)

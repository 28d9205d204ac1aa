"""Preparing a change for a reviewer, and taking in what they answer."""

import shlex
from collections.abc import Sequence

from archline.app.outside.programs import ProgramFailed, run_program
from archline.app.session import Session
from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.wording import plural, quote
from archline.checker.engine.report import Report
from archline.checker.reporters.json import dump
from archline.checker.views.packet.answers import Judgement, Reply, judgement_in
from archline.checker.views.packet.changes import changed_files
from archline.checker.views.packet.packets import Packet, packet_of
from archline.checker.views.packet.questions import questions_of
from archline.checker.views.packet.writing import Commits, PacketWriter
from archline.hooks.git.commit_log import recent_commits
from archline.hooks.git.messages import messages_since
from archline.hooks.git.patches import working_patches

_WHOLE_FILE = 10**8  # lines of context


def packet_text(session: Session, report: Report, part: int | None) -> str:
    """The packet for a report under the gate, or that part of it, counted from 1."""
    whole = _packet(session, report)
    parts = whole.parts or [whole]
    if part is not None and part > len(parts):
        raise ArchlineError(f"the packet has only {plural(len(parts), 'part')}")
    packet = whole if part is None else parts[part - 1]
    return dump(_writer(session, report, whole).data_of(packet), indent=1)


def replies_of_runner(session: Session, report: Report, command: str) -> list[Reply]:
    """What the command prints for each part of the packet that asks anything."""
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise ArchlineError(f"--runner {quote(command)}: {error}") from None
    if not words:
        raise ArchlineError("--runner needs a command")
    whole = _packet(session, report)
    writer = _writer(session, report, whole)
    surroundings = session.surroundings
    replies = []
    for number, packet in enumerate(whole.parts or [whole], start=1):
        if not packet.questions:
            continue
        name = f"the runner's answer to part {number}" if whole.parts else "the runner's answer"
        session.progress(name)
        text = dump(writer.data_of(packet), indent=1).encode()
        try:
            finished = run_program(words, surroundings.folder, surroundings.environment, input=text)
        except ProgramFailed as error:
            raise ArchlineError(f"the runner failed: {error}") from None
        if finished.status != 0:
            raise ArchlineError(f"the runner {finished}")
        replies.append(Reply(name, finished.output))
    return replies


def judgement_of(session: Session, report: Report, replies: Sequence[Reply]) -> Judgement:
    """Raises `ArchlineError` unless the replies answer all of the change as it is now."""
    return judgement_in(replies, _packet(session, report))


def _packet(session: Session, report: Report) -> Packet:
    assert report.project and report.change and report.gate
    project = report.project
    before = report.change.before
    git = session.workspace.require_git("review")
    patches = working_patches(git, report.gate.base, _WHOLE_FILE)
    return packet_of(
        changed_files(patches, project, before),
        questions_of(project.config, before.config),
        project.config.review.diff_bytes,
    )


def _writer(session: Session, report: Report, whole: Packet) -> PacketWriter:
    assert report.gate
    git = session.workspace.require_git("review")
    commits = Commits(messages_since(git, report.gate.base), recent_commits(git))
    return PacketWriter(report, whole, commits)

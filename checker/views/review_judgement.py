"""The review's section on what reviewers have answered."""

from collections.abc import Iterator

from archline.canonical.base.escaping import markdown_text
from archline.canonical.base.wording import some
from archline.checker.views.packet.answers import Answer, Judgement

_MOST_FILES = 20
_WORST_FIRST = ("blocked", "warn", "pass", "n/a")


def judgement_sections(judgement: Judgement | None) -> Iterator[str]:
    """One for each reviewer. A question that several parts ask has its worst verdict."""
    if judgement is None:
        return
    by_reviewer: dict[str, list[Answer]] = {}
    for answer in judgement.answers:
        by_reviewer.setdefault(answer.reviewer, []).append(answer)
    for reviewer, own in by_reviewer.items():
        yield from ("", f"### The judgement of {markdown_text(reviewer)}", "")
        yield "archline has checked that each question is answered and each quote is real, no more."
        yield ""
        listed: set[str] = set()
        for verdict in _WORST_FIRST:
            questions = [answer.question for answer in own if answer.verdict == verdict]
            questions = [each for each in dict.fromkeys(questions) if each not in listed]
            listed.update(questions)
            if questions:
                yield f"- **{verdict}**: {', '.join(questions)}"
        for answer in own:
            if answer.note:
                yield f"- On {answer.question}: {markdown_text(answer.note)}"
    if judgement.unseen:
        files = markdown_text(some(judgement.unseen, _MOST_FILES))
        yield from ("", f"No reviewer was shown the lines of {files}.")

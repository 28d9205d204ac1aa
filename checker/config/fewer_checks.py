"""The linters and the review's questions that one config has, and the next one lacks."""

from collections import Counter
from collections.abc import Iterator

from archline.canonical.base.wording import some
from archline.checker.config.model import Config
from archline.checker.config.question import Question


def dropped_checks(old: Config, new: Config) -> Iterator[tuple[str, str]]:
    """Each setting that is weaker, with the words for how."""
    linters = Counter(linter.name for linter in old.linters)
    linters -= Counter(linter.name for linter in new.linters)
    if linters:
        yield "linter", f"takes away the linter {some(sorted(linters))}"
    # Only the tool knows whether its new words ask less of the code.
    commands = {(each.name, each.command, each.folder) for each in new.linters}
    for linter in old.linters:
        if (
            linter.name not in linters
            and (linter.name, linter.command, linter.folder) not in commands
        ):
            yield "linter", f"changes what the linter {linter.name} runs, which may check less"

    was = old.review
    now = new.review
    questions = set(now.off).difference(was.off)
    kept = {question.id: question for question in now.questions}
    for question in was.questions:
        if question.id not in was.off and _is_weaker(kept.get(question.id), question):
            questions.add(question.id)
    pages = {*was.references, *(was.decisions or ())} - {*now.references, *(now.decisions or ())}
    if pages:
        yield "review.pages", f"takes {some(sorted(pages))} out of the review's packet"
    if questions:
        yield "review", f"drops or lowers the review's question {some(sorted(questions))}"


def _is_weaker(new: Question | None, old: Question) -> bool:
    return new is None or (old.severity == "error" and new.severity != "error")

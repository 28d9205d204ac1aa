"""The questions, and which of them a changed file raises."""

import re
import tomllib
from collections.abc import Sequence
from importlib import resources

from archline.canonical.base.errors import ArchlineError
from archline.canonical.base.wording import did_you_mean, quote
from archline.checker.config.model import Config
from archline.checker.config.question import Question
from archline.checker.config.review import question_from
from archline.checker.files.globs import any_covers
from archline.checker.views.packet.changes import ChangedFile

PROSE_SUFFIXES = (".md", ".mdx", ".markdown", ".rst", ".adoc", ".txt")
_OTHER_CODE_SUFFIXES = (".sql", ".proto", ".graphql", ".prisma", ".tf")
_WORD_BOUNDARY = re.compile(r"[\W_]+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")


def own_questions() -> list[Question]:
    text = resources.files(__package__).joinpath("questions.toml").read_text("utf-8")
    return list(map(question_from, tomllib.loads(text)["question"]))


def questions_of(config: Config, old_config: Config) -> list[Question]:
    """archline's and the project's, errors first. A change cannot spare itself a question."""
    new = config.review
    old = old_config.review
    by_id = {each.id: each for each in [*own_questions(), *new.questions, *old.questions]}
    for name in new.off:
        if name not in by_id:
            hint = did_you_mean(name, list(by_id))
            raise ArchlineError(f"{config.file}: review.off has no question {quote(name)}; {hint}")
    off = set(new.off).intersection(old.off)
    asked = [question for question in by_id.values() if question.id not in off]
    return sorted(asked, key=lambda question: question.severity != "error")


def files_by_question(
    questions: Sequence[Question], files: Sequence[ChangedFile]
) -> dict[Question, list[str]]:
    """The questions that apply, each with the files that raise it."""
    shown = [file for file in files if not file.omitted]
    words = {file.path: _changed_words(file) for file in shown}
    raised = {}
    for question in questions:
        paths = [file.path for file in shown if _raises(file, words[file.path], question)]
        if paths:
            raised[question] = paths
    return raised


def _raises(file: ChangedFile, words: str, question: Question) -> bool:
    if question.paths:
        is_in_reach = any_covers(question.paths, file.path)
    elif question.words:
        is_in_reach = not file.path.lower().endswith(PROSE_SUFFIXES)
    else:
        is_in_reach = file.zone != "" or file.path.lower().endswith(_OTHER_CODE_SUFFIXES)
    if not is_in_reach or not question.words:
        return is_in_reach
    return any(_spelled_out(word) in words for word in question.words)


def _changed_words(file: ChangedFile) -> str:
    changed = [line.text for line in file.patch.lines if line.sign in "+-"]
    return _spelled_out(" ".join([file.path, *changed]))


def _spelled_out(text: str) -> str:
    """` order id` for `orderId`, so that a word can only match the start of another."""
    return " " + " ".join(_WORD_BOUNDARY.sub(" ", text).casefold().split())

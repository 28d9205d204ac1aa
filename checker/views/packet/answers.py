"""Taking in a reviewer's answers: all of them, or none."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

from archline.canonical.base.errors import ArchlineError, JsonPath
from archline.canonical.base.escaping import printable
from archline.canonical.base.wording import did_you_mean, plural, quote, some
from archline.checker.model.codes import REVIEW_TOOL, Severity
from archline.checker.model.place import Place
from archline.checker.outside.codes import code_of
from archline.checker.outside.json_input import JsonInput, one_line
from archline.checker.outside.quotes import Quotable
from archline.checker.outside.sightings import Mark, Sighting
from archline.checker.views.packet.answer_shape import ANSWERS, LONGEST_TEXT, without_fence
from archline.checker.views.packet.packets import Packet

_SEVERITIES: dict[str, Severity] = {"blocked": "error", "warn": "warning"}
_SHORTEST_QUOTE = 3
_LONGEST_NAME = 80
_MOST_FAULTS = 100


class Reply(NamedTuple):
    name: str  # of its file, or of the command that gave it
    data: bytes


class Answer(NamedTuple):
    reviewer: str
    question: str
    verdict: str
    note: str


class Judgement(NamedTuple):
    answers: list[Answer]
    sightings: list[Sighting]
    unseen: Sequence[str] = ()  # the changed files whose lines the packet left out


class _Fault(NamedTuple):
    path: JsonPath
    words: str


def judgement_in(replies: Sequence[Reply], whole: Packet) -> Judgement:
    """Raises `ArchlineError`, with a line for each fault. Each part of `whole` needs a reply."""
    packets = {packet.id: packet for packet in (whole, *whole.parts)}
    judgement = Judgement([], [], [file.path for file in whole.files if file.omitted])
    faults: list[str] = []
    answered = set()
    for name, data in replies:
        reply = JsonInput(name, data, unique_keys=True, unwrap=without_fence)
        found = _first_few(_faults_of_form(reply.value, packets, whole))
        if not found:
            answered.add(reply.value["packet"])
            reader = _Reader(reply.value, packets[reply.value["packet"]])
            found = _first_few(reader.read_into(judgement))
        faults += [f"{reply.place_of(path)}: {words}" for path, words in found[:_MOST_FAULTS]]
        if len(found) > _MOST_FAULTS:
            faults.append(f"{name}: it has more faults than these {_MOST_FAULTS}")
    if whole.id not in answered and not faults:
        for number, part in enumerate(whole.parts, start=1):
            if part.questions and part.id not in answered:
                faults.append(f"part {number} of the packet ({part.id}) has no answer")
    if faults:
        raise ArchlineError("\n".join(["nothing was imported", *map(printable, faults)]))
    return judgement


def _first_few(faults: Iterator[_Fault]) -> list[_Fault]:
    """One more than are told. Wording each of thousands would take minutes."""
    return list(islice(faults, _MOST_FAULTS + 1))


def _faults_of_form(value: Any, packets: dict[str, Packet], whole: Packet) -> Iterator[_Fault]:
    has_form = True
    for mismatch in ANSWERS.mismatches(value):
        has_form = False
        yield _Fault(mismatch.path, mismatch.as_error("the answer").cause)
    if has_form and value["packet"] not in packets:
        words = (
            f"it answers the packet {quote(value['packet'])}, and this change's is {whole.id}: "
            "the content or the questions have changed, or --since differs; prepare it again"
        )
        strays = [
            each.path for each in whole.files if each.patch.status == "added" and not each.zone
        ]
        if strays:
            words += f", or remove what is no part of the change among {some(strays)}"
        yield _Fault(("packet",), words)


def _verdict_of(severities: Sequence[str]) -> str:
    """The verdict that findings of these severities call for."""
    if "error" in severities:
        return "blocked"
    if severities:
        return "warn"
    return "pass"


class _Reader:
    """One reply that has the right form, and the packet that it answers."""

    def __init__(self, value: dict[str, Any], packet: Packet) -> None:
        self._answers: list[dict[str, Any]] = value["answers"]
        self._reviewer = one_line(value["reviewer"], _LONGEST_NAME)
        self._asked = [question.id for question in packet.questions]
        self._files = {file.path: file for file in packet.files}
        self._quotable = cache(lambda path: Quotable(self._files[path].numbered_text()))

    def read_into(self, judgement: Judgement) -> Iterator[_Fault]:
        seen: set[str] = set()
        for position, answer in enumerate(self._answers):
            path = ("answers", position)
            question = answer["question"]
            if question not in self._asked:
                hint = did_you_mean(question, self._asked)
                yield _Fault(path, f"the packet does not ask {quote(question)}; {hint}")
            elif question in seen:
                yield _Fault(path, f"the question {question} is answered twice")
            else:
                yield from self._read_answer(answer, path, judgement)
            seen.add(question)
        for question in self._asked:
            if question not in seen:
                yield _Fault(("answers",), f"the question {question} is skipped")

    def _read_answer(
        self, answer: dict[str, Any], path: JsonPath, judgement: Judgement
    ) -> Iterator[_Fault]:
        question = answer["question"]
        verdict = answer["verdict"]
        findings = answer.get("findings", [])
        usual = _SEVERITIES.get(verdict, "warning")
        fitting = _verdict_of([finding.get("severity", usual) for finding in findings])
        if verdict != fitting and (verdict, fitting) != ("n/a", "pass"):
            count = plural(len(findings), "finding")
            yield _Fault(path, f"the verdict {verdict} on {question} contradicts its {count}")
        note = one_line(answer.get("note", ""), LONGEST_TEXT)
        judgement.answers.append(Answer(self._reviewer, question, verdict, note))
        for position, finding in enumerate(findings):
            fault = self._fault_of_citation(finding["file"], finding["line"], finding["quote"])
            if fault:
                yield _Fault((*path, "findings", position), f"under {question}, {fault}")
            elif verdict in _SEVERITIES:
                judgement.sightings.append(self._sighting(question, verdict, finding))

    def _fault_of_citation(self, file: str, line: int, text: str) -> str:
        if file not in self._files:
            hint = did_you_mean(file, list(self._files))
            return f"{quote(file)} is not a file of this change; {hint}"
        numbers = self._quotable(file).lines_with(text)
        if line not in numbers:
            where = "nor is it elsewhere in the file"
            if numbers:
                where = f"it is at line {some(list(map(str, numbers)))}"
            return f"the quote {quote(text)} is not at {file}:{line}; {where}"
        is_short = len(text.strip()) < _SHORTEST_QUOTE
        if is_short and not self._quotable(file).is_whole_line(line, text):
            return f"the quote {quote(text)} is too short to show anything"
        return ""

    def _sighting(self, question: str, verdict: str, finding: dict[str, Any]) -> Sighting:
        text = finding["quote"].strip()
        quotable = self._quotable(finding["file"])
        return Sighting(
            code_of(REVIEW_TOOL, question),
            finding.get("severity", _SEVERITIES[verdict]),
            Place(finding["file"], finding["line"]),
            one_line(finding["message"], LONGEST_TEXT),
            Mark("quote", quotable.digest_at(finding["line"], text)),
            advice=one_line(finding.get("fix", ""), LONGEST_TEXT) or "do as the reviewer says",
            quote=text,
            reviewer=self._reviewer,
            copies=len(quotable.lines_with(text)),
        )

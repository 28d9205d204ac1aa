"""The files that reviewing a change leaves behind. They must not change the packet's id."""

from archline.canonical.base.errors import ArchlineError
from archline.checker.debt import BASELINE_FILE
from archline.checker.files.patches import Patch
from archline.checker.outside.json_input import JsonInput
from archline.checker.outside.texts import Texts
from archline.checker.views.packet.answer_shape import ANSWERS, without_fence

SCHEMA = "archline/packet/1"
_PACKET_KEYS = {"schema", "id", "instructions", "answer", "questions", "context", "parts"}
_REVIEW_SUFFIXES = (".md", ".txt")


def is_by_product(patch: Patch, texts: Texts) -> bool:
    if patch.path == BASELINE_FILE:
        return True
    if patch.status != "added":
        return False
    if patch.path.endswith(".sarif"):
        return True
    if not patch.lines and not patch.is_binary:  # a shell makes the file for `>` first
        return True
    text = "\n".join(texts.lines(patch.path))
    if patch.path.endswith(_REVIEW_SUFFIXES) and text.startswith("## Architecture review: "):
        return True
    return ('"answers"' in text or SCHEMA in text) and _is_packet_or_answer(text)


def _is_packet_or_answer(text: str) -> bool:
    try:
        value = JsonInput("", text.encode(), unwrap=without_fence).value
    except ArchlineError:
        return False
    if not isinstance(value, dict):
        return False
    is_packet = value.get("schema") == SCHEMA and value.keys() <= _PACKET_KEYS
    return is_packet or ("answers" in value and value.keys() <= ANSWERS.fields.keys())

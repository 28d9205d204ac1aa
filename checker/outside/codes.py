"""The codes of other tools' findings, and the one for a tool that failed."""

import re
from functools import cache

from archline.checker.model.codes import REVIEW_TOOL, Category, Code

_LONGEST_NAME = 200

TOOL_FAILED = Code(
    "TOOL_FAILED",
    "error",
    category="linters",
    lies_in="rules",
    recordable=False,
    hides_findings=True,
    meaning="A linter could not run, said that it failed, or saw other text than is committed. "
    "What it did find is reported, and its records in the baseline are held.",
    why="A tool that has stopped working finds nothing, which would look like clean code.",
    fix="Mend what the message names, or have the tool leave that file out.",
    bad="""$ echo '{"version":"2.1.0","runs":[{"tool":{"driver":{"name":"lint"}}}]}' > a.sarif\n"""
    "$ archline check --with a.sarif\n",
    good="""$ echo '{"version":"2.1.0","runs":[{"tool":{"driver":{"name":"lint"}},"""
    """"results":[]}]}' > a.sarif\n$ archline check --with a.sarif\n""",
)


def tool_name(written: str) -> str:
    """`semgrep-oss` for "Semgrep OSS"."""
    name = re.sub("[^a-z0-9]+", "-", written[:_LONGEST_NAME].lower()).strip("-")
    if name in ("", REVIEW_TOOL):
        return f"{name}-tool".lstrip("-")
    return name


@cache
def code_of(tool: str, rule: str) -> Code:
    """The code `tool/rule`. Reports print a code as it is, so it keeps only harmless signs."""
    tool = re.sub("[^a-z0-9]+", "-", tool)
    rule = rule.removeprefix(f"{tool}/")  # as zizmor writes it
    rule = re.sub(r"[^\w.:@/+-]+", "-", rule[:_LONGEST_NAME]) or "unnamed"
    category: Category = "linters"
    meaning = f"A finding of {tool}, which archline takes in and does not judge itself."
    if tool == REVIEW_TOOL:
        category = "judgement"
        meaning = "A reviewer's finding. archline has checked its quote, and not its reasoning."
    return Code(
        f"{tool}/{rule}",
        "warning",
        category,
        lies_in="code",
        meaning=meaning,
        why="It is debt like archline's own: the baseline, the gate and the scores count it.",
        fix="Do as the finding says, or mark its record with `archline baseline mark`.",
    )


def code_named(name: str) -> Code:
    tool, _, rule = name.partition("/")
    return code_of(tool, rule)

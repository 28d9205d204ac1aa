"""The kinds of finding. All that differs from one kind to another is stated on its `Code`."""

from typing import Literal, NamedTuple

Severity = Literal["error", "warning"]
# The rows of the review's table.
Category = Literal[
    "form",
    "binding",
    "layers",
    "cycles",
    "boundaries",
    "levels",
    "code",
    "decisions",
    "tooling",
    "linters",
    "judgement",
]

REVIEW_TOOL = "review"  # what a reviewer's findings come from, as in `review/errors`


def tool_of(code_name: str) -> str:
    """`ruff` for `ruff/F401`. It is "" for archline's own codes."""
    tool, slash, _ = code_name.partition("/")
    if not slash:
        return ""
    return tool


class Code(NamedTuple):
    """A kind of finding: its name, the text that `archline explain` shows, and its traits.

    `bad` and `good` are examples, which the tests run. Each lists files, every one after a `# path`
    line, or else shell steps, every one after `$ `.
    """

    name: str
    severity: Severity
    category: Category
    meaning: str
    why: str
    fix: str
    bad: str = ""
    good: str = ""
    # What has to change to mend it.
    lies_in: Literal["drawing", "code", "rules"] = "drawing"
    # Whether a baseline can hold it.
    recordable: bool = True
    # A file could not be checked at all. The config cannot lower it, and it always fails the gate.
    means_unchecked: bool = False
    # Other findings about the same file may be out of sight, so their records are kept.
    hides_findings: bool = False
    # Such a finding never fails a run, and is no debt itself.
    reports_paid_debt: bool = False
    # It reports a change to the rules, so it is judged by the config from before that change.
    is_loosening: bool = False

    @property
    def tool(self) -> str:
        """The tool that it comes from, or "" if it is archline's own."""
        return tool_of(self.name)

    @property
    def is_about_binding(self) -> bool:
        """Whether it is looked for even when only the files or the code have changed."""
        return self.category == "binding" or self.lies_in == "code"

"""The codes of the review's row for tooling."""

from archline.checker.model.codes import Code

_ADD_GATE = (
    "$ mkdir -p .husky && echo 'ruff check' > .husky/pre-commit\n"
    '$ git add .husky && git commit -qm "Lint each commit"\n'
)
_REVIEW = "$ archline review"

GATE_REMOVED = Code(
    "GATE_REMOVED",
    "error",
    category="tooling",
    lies_in="rules",
    recordable=False,
    is_loosening=True,
    meaning="Before the change, CI or a commit hook ran a linter or a type checker for a language, "
    "or ran archline. Now none does, or it can no longer fail. It is only a warning if the tool "
    "may have moved to something that archline cannot see into. Only `review` looks for it.",
    why="Every later change goes unchecked, and nothing turns red to say so.",
    fix="Put the gate back, or wire in another tool of the same kind.",
    bad=_ADD_GATE + "$ echo 'ruff check || true' > .husky/pre-commit\n" + _REVIEW,
    good=_ADD_GATE + "$ echo 'flake8' > .husky/pre-commit\n" + _REVIEW,
)

TOOLING_GAP = Code(
    "TOOLING_GAP",
    "warning",
    category="tooling",
    lies_in="rules",
    recordable=False,
    meaning="Neither CI nor a commit hook runs a linter or a type checker for a language of the "
    "code. The change did not cause that, so it never alters the verdict. Only `review` looks "
    "for it.",
    why="A tool that nothing runs stops no mistake.",
    fix="Run one in CI or from a commit hook.",
    bad=_REVIEW,
    good=_ADD_GATE + _REVIEW,
)

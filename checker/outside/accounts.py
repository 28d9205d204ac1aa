"""What became of each tool's results."""

from collections.abc import Iterable

from archline.canonical.base.wording import plural


class ToolAccount:
    """What became of the results of one tool, over all its runs."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.taken = 0
        self.suppressed = 0  # by the tool
        self.excluded = 0  # by git or by the config
        self.has_failed = False
        self.files: set[str] = set()  # that it has any result in
        self.unread_files: set[str] = set()
        self.misfits: set[str] = set()  # places that the tree does not have
        self.notes: list[str] = []

    def __str__(self) -> str:
        """`ruff (12 results, 2 suppressed)`."""
        counts = [plural(self.taken, "result")]
        if self.has_failed:
            counts.insert(0, "failed")
        if self.suppressed:
            counts.append(f"{self.suppressed:,} suppressed")
        if self.excluded:
            counts.append(f"{self.excluded:,} in excluded files")
        return f"{self.name} ({', '.join(counts)})"


def notes_on(accounts: Iterable[ToolAccount]) -> list[str]:
    return [note for account in accounts for note in account.notes]

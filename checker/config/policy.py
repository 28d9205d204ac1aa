"""How much a change may add."""

from typing import NamedTuple


class Policy(NamedTuple):
    name: str
    errors: int  # the most new ones that pass
    warnings: int
    loosening_blocks: bool
    blocking: frozenset[str] = frozenset()  # codes of which no new finding passes

    def admits_more_than(self, other: "Policy") -> bool:
        return self.tightened_by(other)._replace(name=self.name) != self

    def tightened_by(self, other: "Policy") -> "Policy":
        return Policy(
            self.name if self.warnings <= other.warnings else other.name,
            min(self.errors, other.errors),
            min(self.warnings, other.warnings),
            self.loosening_blocks or other.loosening_blocks,
            self.blocking | other.blocking,
        )


POLICIES = {
    "strict": Policy("strict", 0, 0, True),
    "standard": Policy("standard", 0, 3, False),
    "ai_generated_code": Policy("ai_generated_code", 0, 1, True),
}

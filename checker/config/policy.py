"""How much a change may add under the gate."""

from typing import NamedTuple


def names_for(code: str) -> list[str]:
    """How the config can name a code, the closest first: `ruff/F401`, and then `ruff/*`."""
    tool, slash, _ = code.partition("/")
    if slash:
        return [code, f"{tool}/*"]
    return [code]


class Policy(NamedTuple):
    name: str
    most_errors: int  # new ones that pass
    most_warnings: int
    loosening_blocks: bool
    blocking: frozenset[str] = frozenset()  # codes of which no new finding passes

    def always_blocks(self, code: str) -> bool:
        return not self.blocking.isdisjoint(names_for(code))

    def admits_more_than(self, other: "Policy") -> bool:
        """Whether anything passes this policy that `other` would stop."""
        return (
            self.most_errors > other.most_errors
            or self.most_warnings > other.most_warnings
            or (other.loosening_blocks and not self.loosening_blocks)
            or not all(map(self.always_blocks, other.blocking))
        )

    def tightened_by(self, other: "Policy") -> "Policy":
        """The stricter of the two in every respect, named after the one with fewer warnings."""
        name = self.name
        if other.most_warnings < self.most_warnings:
            name = other.name
        return Policy(
            name,
            most_errors=min(self.most_errors, other.most_errors),
            most_warnings=min(self.most_warnings, other.most_warnings),
            loosening_blocks=self.loosening_blocks or other.loosening_blocks,
            blocking=self.blocking | other.blocking,
        )


POLICIES = {
    "strict": Policy("strict", most_errors=0, most_warnings=0, loosening_blocks=True),
    "standard": Policy("standard", most_errors=0, most_warnings=3, loosening_blocks=False),
    "ai_generated_code": Policy(
        "ai_generated_code", most_errors=0, most_warnings=1, loosening_blocks=True
    ),
}

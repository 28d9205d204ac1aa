"""Who writes a graph, and with what. Every number here is an assumption."""

import random
from typing import NamedTuple

# Each table gives the weights of a random choice.
TEAMS = {"one identity": 40, "agent with an address": 20, "several people": 30, "no agent": 10}
SHARE_OF_WORK = {"agent": 50, "text editor": 30, "canvas": 20}
# A canvas seldom reloads, most text editors do, and an agent mostly reads just before it writes.
SHARE_OF_STALE_SAVES = {"agent": 20, "text editor": 30, "canvas": 50}

HAS_A_CANVAS = 0.6  # of people
ADDS_A_TRAILER = 0.6  # of agents that commit as their user
# The share of the tools of each kind that...
USES_THE_STORE = {"agent": 0.7, "text editor": 0.0, "canvas": 0.25}
HAS_ITS_OWN_LAYOUT = {"agent": 0.2, "text editor": 0.15, "canvas": 0.6}
SAVES_BY_RENAMING = {"agent": 0.5, "text editor": 0.25, "canvas": 0.25}


class Writer(NamedTuple):
    """One tool in one person's clone."""

    tool: str
    person: str  # whose clone it works in
    author: str  # of its commits
    co_author: str | None
    uses_the_store: bool
    has_its_own_layout: bool
    saves_by_renaming: bool  # a new file over the old one, instead of writing in place

    @property
    def can_be_stale(self) -> bool:
        """The store refuses an old rev, but an agent may always go around it."""
        return self.tool == "agent" or not self.uses_the_store


def draw(rng: random.Random, weights: dict):
    """One of the keys of `weights`."""
    return rng.choices(list(weights), list(weights.values()))[0]


def draw_writer(rng: random.Random, writers: list[Writer], weights_by_tool: dict) -> Writer:
    return rng.choices(writers, [weights_by_tool[writer.tool] for writer in writers])[0]


def writers_of(team: str, rng: random.Random) -> list[Writer]:
    people = 1
    if team == "several people":
        people = rng.randint(2, 4)
    writers = []
    for number in range(people):
        tools = ["text editor"]
        if team == "no agent" or rng.random() < HAS_A_CANVAS:
            tools.append("canvas")
        if team != "no agent":
            tools.append("agent")
        writers += [_writer(team, f"person{number}@example.com", tool, rng) for tool in tools]
    return writers


def _writer(team: str, person: str, tool: str, rng: random.Random) -> Writer:
    author = person
    co_author = None
    if tool == "agent" and team == "agent with an address":
        author = "agent@example.com"
    elif tool == "agent" and rng.random() < ADDS_A_TRAILER:
        co_author = "agent@example.com"
    return Writer(
        tool,
        person,
        author,
        co_author,
        uses_the_store=rng.random() < USES_THE_STORE[tool],
        has_its_own_layout=rng.random() < HAS_ITS_OWN_LAYOUT[tool],
        saves_by_renaming=rng.random() < SAVES_BY_RENAMING[tool],
    )

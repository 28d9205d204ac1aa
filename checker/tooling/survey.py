"""A project's tooling: its languages, and the tools that are configured and wired for each."""

from functools import lru_cache
from typing import NamedTuple

from archline.checker.languages.registry import LANGUAGES
from archline.checker.project.project import Project
from archline.checker.tooling.configs import Configs
from archline.checker.tooling.files import Files
from archline.checker.tooling.table import TOOLS
from archline.checker.tooling.tool import Kind, Tool
from archline.checker.tooling.wiring import Run, Wiring

# A language with less than this is a few stray scripts.
_FEWEST_FILES = 3
_SMALLEST_SHARE = 0.05
_FILES_THAT_ALWAYS_COUNT = 50


class Guard(NamedTuple):
    """What a gate is for. Any tool of that kind can keep it."""

    language: str  # "" for archline's own
    kind: Kind

    def __str__(self) -> str:
        if not self.language:
            return self.kind
        return f"{self.kind} for {LANGUAGES[self.language].title}"


class Tooling:
    def __init__(self, project: Project) -> None:
        self.files = Files(project)
        self.configs = Configs(self.files)
        self.wiring = Wiring(self.files, self.configs)
        self.gates: dict[Guard, list[Run]] = {}
        for run in self.wiring.runs:
            for guard in guards_of(run.tool):
                self.gates.setdefault(guard, []).append(run)
        # By language: the files that are judged, and the rest that are the repository's own.
        self.code: dict[str, list[str]] = {}
        self.other_code: dict[str, list[str]] = {}
        scanner = project.scanner
        for path in scanner.sources.candidates:
            kind = scanner.sources.kind_of(path)
            if kind is None or not kind.language:
                continue
            if scanner.zones.is_judged(path):
                self.code.setdefault(kind.language, []).append(path)
            elif scanner.zones.of(path) not in ("vendor", "generated"):
                self.other_code.setdefault(kind.language, []).append(path)

    def main_languages(self) -> list[str]:
        """Those with more than a few stray files, the largest first."""
        total = sum(map(len, self.code.values()))
        enough = max(_FEWEST_FILES, min(total * _SMALLEST_SHARE, _FILES_THAT_ALWAYS_COUNT))
        languages = [language for language, paths in self.code.items() if len(paths) >= enough]
        return sorted(languages, key=lambda language: -len(self.code[language]))

    def configured(self, guard: Guard) -> list[Tool]:
        return [tool for tool in tools_for(guard) if self.configs.of(tool)]

    def is_guarded(self, language: str) -> bool:
        return any(guard.language == language for guard in self.gates)


@lru_cache(maxsize=2)  # before and after a change
def tooling_of(project: Project) -> Tooling:
    """It is worked out once, for both the findings and the review's table."""
    return Tooling(project)


def guards_of(tool: Tool) -> list[Guard]:
    guards = []
    for language in tool.languages.split() or [""]:
        guards += [Guard(language, kind) for kind in tool.kinds]
    return guards


def tools_for(guard: Guard) -> list[Tool]:
    return [tool for tool in TOOLS if guard in guards_of(tool)]


def has_known_tools(language: str) -> bool:
    return any(language in tool.languages.split() and tool.kinds for tool in TOOLS)

"""The settings, once they are read."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Literal, NamedTuple

from archline.canonical.base.errors import ArchlineError
from archline.checker.config.policy import POLICIES, Policy, names_for
from archline.checker.files.globs import any_covers

if TYPE_CHECKING:
    from archline.checker.config.linters import Linter
    from archline.checker.config.question import Question
    from archline.checker.model.findings import Finding

OWN_FILE = "archline.toml"
SHARED_FILE = "pyproject.toml"
EVERY_PATH = ("",)

SeveritySetting = Literal["error", "warning", "off"]


class ConfigError(ArchlineError):
    """The settings cannot be used, so nothing was judged."""


class Override(NamedTuple):
    """Settings for the files that `paths` cover."""

    paths: tuple[str, ...]
    matrix: str | None
    severity: Mapping[str, SeveritySetting]  # by code


class ReviewSettings(NamedTuple):
    references: tuple[str, ...] = ()  # globs of the pages that go into every packet
    decisions: tuple[str, ...] | None = None  # globs of the decision records, if not the usual ones
    off: tuple[str, ...] = ()  # ids of questions
    questions: tuple["Question", ...] = ()
    diff_bytes: int = 200_000  # above which a packet is split


class Config(NamedTuple):
    file: str = ""  # where the settings were read from
    include: tuple[str, ...] = EVERY_PATH
    exclude: tuple[str, ...] = ()
    # A later one wins. The top-level `matrix` and `severity` come first, for every path.
    overrides: tuple[Override, ...] = ()
    zones: Mapping[str, tuple[str, ...]] = MappingProxyType({})
    ignore_type_only: bool = False
    include_dirs: tuple[str, ...] = ()
    python_path: tuple[str, ...] = ()
    policy: Policy = POLICIES["standard"]
    linters: tuple["Linter", ...] = ()
    review: ReviewSettings = ReviewSettings()

    def says_the_same_as(self, other: "Config") -> bool:
        """Whether the settings are equal, whichever file they are in."""
        return self._replace(file=other.file) == other

    @property
    def selects_everything(self) -> bool:
        return self.include == EVERY_PATH and not self.exclude

    def selects(self, path: str) -> bool:
        return any_covers(self.include, path) and not any_covers(self.exclude, path)

    def matrix_for(self, path: str) -> str | None:
        for override in reversed(self.overrides):
            if override.matrix and any_covers(override.paths, path):
                return override.matrix
        return None

    def with_severity(self, finding: "Finding") -> "Finding | None":
        """The finding with the severity that the config sets. None if that switches it off."""
        setting = self.severity_of(finding.code.name, finding.place.file)
        if setting == "off":
            return None
        if setting is None:
            return finding
        return finding.with_severity(setting)

    def severity_of(self, code: str, path: str) -> SeveritySetting | None:
        """The severity that the config sets for a finding in that file, if it sets one."""
        names = names_for(code)
        for override in reversed(self.overrides):
            for name in names:
                if name in override.severity and any_covers(override.paths, path):
                    return override.severity[name]
        return None

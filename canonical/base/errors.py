"""What can go wrong with a user's input, and the limits on it."""

from typing import Self

_MIB = 1024 * 1024
MAX_FILE_BYTES = 256 * _MIB
MAX_NESTING = 200
TOO_DEEP = f"JSON is nested deeper than the limit of {MAX_NESTING} levels"

_KEY_PART = r"""(?:[\w-]++|"(?>[^"\\\n]|\\.)*+"|'[^'\n]*+')"""  # bare, or in either quotes
_DEEP_KEY = rf"(?m)^[ \t\[]*+(?:{_KEY_PART}[ \t]*+\.[ \t]*+){{{MAX_NESTING}}}"

# The keys and list positions that lead from a JSON document to one of its values.
JsonPath = tuple[str | int, ...]


class ArchlineError(Exception):
    """A failure that archline can explain in a sentence."""


class InvalidInput(ArchlineError, ValueError):
    """Input that cannot be used, with the place of the fault where it is known."""

    def __init__(
        self, cause: str, line: int | None = None, column: int | None = None, path: JsonPath = ()
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.column = column
        # For a fault found in parsed data: whoever holds the text turns this into a line.
        self.path = path

    @classmethod
    def at(cls, text: str, offset: int, cause: str) -> Self:
        """The error for a fault at `offset` in `text`."""
        line = text.count("\n", 0, offset) + 1
        line_start = text.rfind("\n", 0, offset) + 1
        return cls(cause, line, column=offset - line_start + 1)

    def __str__(self) -> str:
        if self.line is None:
            return self.cause
        if self.column is None:
            return f"line {self.line}: {self.cause}"
        return f"line {self.line}, column {self.column}: {self.cause}"


class LimitExceeded(InvalidInput):
    """Input past one of the documented limits."""


class MissingExtra(ArchlineError):
    """Something was asked for that needs one of the package's optional extras."""

    @classmethod
    def needed_by(cls, purpose: str, extra: str, *, hook: bool = False) -> Self:
        return cls(f"{purpose} needs the `{extra}` extra; {cls.advice(extra, hook=hook)}")

    @staticmethod
    def advice(extra: str, *, hook: bool) -> str:
        """How to install the extra. `hook` adds how for pre-commit, with its own environment."""
        words = f"install it with `pip install '.[{extra}]'` in a clone of archline"
        if hook:
            return f'{words}, or give the hook `additional_dependencies: [".[{extra}]"]`'
        return words


def require_size(size: int) -> None:
    """Raises `LimitExceeded` if a file of `size` bytes is too large to read."""
    if size > MAX_FILE_BYTES:
        cause = f"the file is larger than the limit of {MAX_FILE_BYTES // _MIB} MiB"
        raise LimitExceeded(cause, line=1)


def require_shallow_keys(toml: str) -> None:
    """tomllib's time and memory grow with the square of the parts in a dotted key."""
    if toml.count(".") < MAX_NESTING:
        return
    import re  # this module loads at every start

    deep_key = re.search(_DEEP_KEY, toml)
    if deep_key:
        cause = f"a key is nested deeper than the limit of {MAX_NESTING} levels"
        raise LimitExceeded.at(toml, deep_key.start(), cause)

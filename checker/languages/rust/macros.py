"""The macros whose meaning is known, and how far each macro reaches."""

from typing import NamedTuple

from archline.checker.languages.rust.attributes import file_name_in
from archline.checker.languages.rust.items import PACKAGE_FOLDER
from archline.checker.languages.rust.tokens import Tokens, is_string

INCLUDES = ("include", "include_str", "include_bytes")
# What these are given is text, or code for another crate, unless the project defines its own.
_QUOTING = ("stringify", "quote", "quote_spanned", "parse_quote", "parse_quote_spanned")
QUOTING_CRATES = ("quote", "syn")
STANDARD = frozenset(
    """assert assert_eq assert_ne cfg column compile_error concat dbg debug_assert debug_assert_eq
    debug_assert_ne env eprint eprintln file format format_args line matches module_path option_env
    panic print println thread_local todo unimplemented unreachable vec write writeln""".split()
)

_MANIFEST_DIR = ["env", "!", "(", '"CARGO_MANIFEST_DIR', ")"]


class Included(NamedTuple):
    """The file of an `include!`."""

    path: str
    last_string: int  # the token that names it, or its end


def included_file(tokens: Tokens, opener: int) -> Included | None:
    """The file that a string names, or a `concat!` of strings and the package's folder."""
    words = tokens.words
    if words[opener + 1 : opener + 3] == ["concat", "!"]:
        opener += 3
    at = opener + 1
    start = ""
    if words[at : at + len(_MANIFEST_DIR)] == _MANIFEST_DIR:
        start = PACKAGE_FOLDER
        at += len(_MANIFEST_DIR)
    strings = []
    for index in range(at, tokens.closer(opener)):
        if is_string(words[index]):
            strings.append(index)
        elif words[index] != ",":
            return None
    if not strings:
        return None
    path = "".join(file_name_in(words[index]) for index in strings)
    if start:
        path = start + path.lstrip("/")
    return Included(path, strings[-1])


def includes_build_output(tokens: Tokens, opener: int) -> bool:
    """Whether an `include!` starts at a folder that the build gives it, such as `OUT_DIR`."""
    first_words = tokens.words[opener : opener + 11]
    return "env" in first_words and '"CARGO_MANIFEST_DIR' not in first_words


class MacroBodies:
    """How far the macros that have been met so far reach."""

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self.end = 0  # of the outermost macro's arguments or definition
        # The arguments of the last macro that may quote them, and its path.
        self.quoted = range(0)
        self.quoted_by = ""
        self._defined: set[str] = set()

    def note_definition(self, name: str, opener: int) -> None:
        self._defined.add(name)
        self.end = max(self.end, self._tokens.after(opener))

    def note_call(self, path: str, opener: int) -> None:
        after = self._tokens.after(opener)
        self.end = max(self.end, after)
        if self._tokens.words[opener - 2] in _QUOTING and path not in self._defined:
            self.quoted = range(opener, after)
            self.quoted_by = path

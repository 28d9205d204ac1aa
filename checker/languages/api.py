"""What a language provides, and what it is given.

A language works in two steps. `parse` says what one file's text holds. Its result is cached by
content, so it may depend on nothing else. A resolver then says where each import leads among
today's files. That is cached with all that it has asked of its `Codebase`, so it may look at
nothing else. What few files or few rules need is left to an `Inspector`.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from archline.canonical.base.cached import cached_property
from archline.canonical.base.encoding import decode
from archline.canonical.base.line_ends import crlf_to_lf
from archline.checker.files.tree import Tree

# Each language chooses these two types. Either is a value that JSON gives back unchanged (None, a
# `Literal`, a list of strings), or a NamedTuple of such values.
Detail = TypeVar("Detail")  # what its resolver must know of an import besides the name
Declared = TypeVar("Declared")  # something that a file declares, such as a package or a type

# "unresolved" is a relative or in-repository name that leads nowhere.
TargetKind = Literal["file", "external", "unresolved"]

# A byte that does not fit the encoding becomes one character, and turns back into the same byte.
KEEP_BAD_BYTES = "surrogateescape"


class Span(NamedTuple):
    """Where a name stands in a file: `text[start:end]`, without any quotes around it.

    The unit is a character (a code point) of the text that the language's `decode` gives. A BOM
    is not counted and a CRLF counts as one, so no encoding or line end changes a span.
    """

    start: int
    end: int


class ParseFault(NamedTuple):
    """Why imports of a file may have been missed."""

    line: int
    cause: str


class WrittenImport(NamedTuple, Generic[Detail]):
    """One import, as it is written."""

    line: int  # where the statement starts
    name: str  # what the span holds, less spaces and comments, and with its escapes read
    span: Span
    detail: Detail
    type_only: bool = False


class IgnoreComment(NamedTuple):
    """A comment that excuses an import: `archline: ignore R1,R2 reason`, or tach's."""

    line: int
    rules: Sequence[str]  # tach's names none
    reason: str
    is_tach: bool
    # If tach's has any, it covers only the imported names that end with one of them. They are
    # those written after it or, inside a statement of several lines, those of one line.
    names: Sequence[str]
    import_lines: Sequence[int]  # the `line` of each import that it covers


class ParsedFile(NamedTuple, Generic[Detail, Declared]):
    """What one source file holds."""

    imports: Sequence[WrittenImport[Detail]] = ()
    declarations: Sequence[Declared] = ()
    fault: ParseFault | None = None
    ignores: Sequence[IgnoreComment] = ()  # the scanner adds them


class Target(NamedTuple):
    """Where an import leads."""

    kind: TargetKind
    name: str  # a path for a file, and otherwise the imported name
    # For an unresolved name, the path at which the file would be, if the name says that much.
    # Rules judge the import by it, so that a forbidden one fails even while its file is missing.
    expected_at: str = ""
    # For a module of which it is not known which files are used, all its files. `name` is then
    # their folder. The import breaks a rule only if it would with each of them.
    one_of: tuple[str, ...] = ()


def _never(path: str) -> bool:
    return False


def _always(path: str) -> bool:
    return True


def _itself(path: str) -> str:
    return path


def _no_paths(language: str) -> Sequence[str]:
    return ()


class Codebase(Generic[Detail, Declared]):
    """What a resolver may look at."""

    def __init__(
        self,
        *,
        tree: Tree,
        paths: Sequence[str],
        parsed: Callable[[str], ParsedFile[Detail, Declared]],
        include_dirs: Sequence[str],
        report_unreadable: Callable[[str, int, str], None],
        declarations: Callable[[str], Sequence[Declared]] | None = None,
        python_path: Sequence[str] = (),
        is_test: Callable[[str], bool] = _never,
        is_judged: Callable[[str], bool] = _always,
        real_path: Callable[[str], str] = _itself,
        paths_in: Callable[[str], Sequence[str]] = _no_paths,
    ) -> None:
        self.tree = tree
        self.paths = paths  # every file of this language, sorted
        self.parsed = parsed  # by path
        # A part of `parsed`. Where only this is asked, the file's imports can change, and those
        # of the other files still come from the cache.
        self.declarations = declarations or (lambda path: parsed(path).declarations)
        self.include_dirs = include_dirs
        self.python_path = python_path
        self.report_unreadable = report_unreadable  # takes a path, a line and a cause
        # By path. Other code never means a test's double when a real file has the same name.
        self.is_test = is_test
        self.is_judged = is_judged  # by path, as far as its zone says
        self.real_path = real_path  # behind any symlinks, so that two names of a file count as one
        # The files of a language that this one's registry entry names as `kin`. `parsed` reads
        # those too, and gives that language's own details and declarations.
        self.paths_in = paths_in

    def submodule_holding(self, path: str) -> str | None:
        """The submodule that `path` is, or lies in.

        Its files cannot be seen, so an import that leads there has it as its target "file".
        """
        for submodule in self._submodules:
            if path == submodule or path.startswith(f"{submodule}/"):
                return submodule
        return None

    @cached_property
    def _submodules(self) -> Sequence[str]:
        return self.tree.submodules()


AnyCodebase = Codebase[Any, Any]


class Resolves(Protocol[Detail]):
    def resolve(self, path: str, written: WrittenImport[Detail]) -> Iterable[Target]:
        """Where an import of the file `path` leads."""


def companions_by(resolver: Resolves[Any], path: str) -> list[str]:
    """The other files that are in use whenever `path` is, though no import says so.

    A resolver that knows of any has a method `companions(path)`.
    """
    if not hasattr(resolver, "companions"):
        return []
    return [file for file in dict.fromkeys(resolver.companions(path)) if file != path]


class Inspects(Protocol[Detail]):
    """A closer look at one file. `inspector.Inspector` describes each part, and has defaults."""

    text: str

    def comments(self) -> Sequence[Span]: ...

    def statement(self, written: WrittenImport[Detail]) -> Span: ...

    def is_deferred(self, written: WrittenImport[Detail]) -> bool: ...

    def names(self, written: WrittenImport[Detail]) -> Sequence[str]: ...

    def foreign_ignores(self, imports: Sequence[WrittenImport[Detail]]) -> list[IgnoreComment]: ...


MakesInspector = Callable[[str, str], Inspects[Any]]  # from a file's text and its suffix


def inspector_in(package: str) -> MakesInspector:
    """The `INSPECTOR` of a language's `inspector.py`, which is imported only once it is needed."""

    def make(text: str, suffix: str) -> Inspects[Any]:
        inspector: Inspects[Any] = import_module(f"{package}.inspector").INSPECTOR(text, suffix)
        return inspector

    return make


def decode_unicode(data: bytes) -> tuple[str, ParseFault | None]:
    """The text of a file in UTF-8, UTF-16 or UTF-32, with LF for each CRLF.

    Other bytes are no fault: compilers accept a legacy encoding in a comment or a string.
    """
    return crlf_to_lf(decode(data, KEEP_BAD_BYTES)), None


def without_bad_bytes(text: str) -> str:
    """A text that is fit to be printed and stored, with one U+FFFD for each lone surrogate.

    `KEEP_BAD_BYTES` makes one of each bad byte, and an escape in a string may spell one too.
    """
    if text.isascii():  # which takes no time, however long the text is
        return text
    try:
        text.encode()  # several times as quick as the search
    except UnicodeEncodeError:
        return re.sub("[\ud800-\udfff]", "\ufffd", text)
    return text


def bad_byte_cause(byte: int, encoding: str) -> str:
    return f"byte 0x{byte:02x} is not valid {encoding}; save the file as UTF-8"


_TakingOnly = Callable[[WrittenImport[Detail], list[str]], WrittenImport[Detail]]


class LanguageSupport(Generic[Detail, Declared]):
    """What a language's module offers as `SUPPORT`.

    `decode` keeps a byte that does not fit, so that `move` can write it back. `parse` takes that
    text with U+FFFD for each such byte, and the file's suffix. Either may raise `InvalidInput` for
    a file of which nothing can be read. Where a detail or a declaration is a NamedTuple, its
    `_make` is given as `load_detail` or `load_declaration`, to rebuild it from the cache.

    `inspector` takes the same as `parse`, and is needed where the defaults of `Inspector` are
    wrong. Where the names that an import takes can be files of their own, `taking_only` gives the
    same import with only some of those names.

    `package_in` gives the outside package that an external name is part of, such as `http` for
    `http/client`.
    """

    def __init__(
        self,
        *,
        parse: Callable[[str, str], ParsedFile[Detail, Declared]],
        resolver: Callable[[Codebase[Detail, Declared]], Resolves[Detail]],
        decode: Callable[[bytes], tuple[str, ParseFault | None]] = decode_unicode,
        load_detail: Callable[[Iterable[Any]], Detail] | None = None,
        load_declaration: Callable[[Iterable[Any]], Declared] | None = None,
        inspector: Callable[[str, str], Inspects[Detail]] | None = None,
        taking_only: _TakingOnly[Detail] | None = None,
        package_in: Callable[[str], str] = _itself,
    ) -> None:
        self.parse = parse
        self.resolver = resolver
        self.decode = decode
        self.load_detail = load_detail
        self.load_declaration = load_declaration
        self.inspector = inspector
        self.taking_only = taking_only
        self.package_in = package_in

    def read(self, data: bytes, suffix: str) -> ParsedFile[Detail, Declared]:
        """What a file's bytes hold. A fault in its encoding comes before any other."""
        text, fault = self.decode(data)
        parsed = self.parse(without_bad_bytes(text), suffix)
        if fault:
            return parsed._replace(fault=fault)
        return parsed

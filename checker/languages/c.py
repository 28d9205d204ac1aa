"""C and C++: `#include`, beside the file, in configured folders, or by a unique path suffix.

Directives are read as the preprocessor reads them, from comments, literals and lines alone. A
grammar would need the macros expanded first, and stumbles on healthy code without that.
"""

import codecs
import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from archline.checker.files.paths import beside, folders_above, is_outside, joined
from archline.checker.languages.api import Facts, Link, Mention, Sources, ascii_compatible

_GAP = rb"(?:[ \t\f\v]|/\*(?>.*?\*/))*+"
_TOKEN = re.compile(
    rb"^%b(?P<hash>\#|%%:)%b(?P<directive>\w+)%b(?P<operand><[^>\n]*+>|\"[^\"\n]*+\")?"
    % ((_GAP,) * 3)
    + rb"""
    | //[^\n]*
    | /\*.*?(?:\*/|(?P<open_comment>\Z))
    | \b(?:u8|[uUL])?R"(?P<mark>[^\s()\\]{0,16})\(.*?(?:\)(?P=mark)"|(?P<open_string>\Z))
    | \b\d(?:'?\w)*+  # so that the separator in 1'000 opens no literal
    | "(?:[^"\\\n]|\\[^\n])*+"?
    | '(?:[^'\\\n]|\\[^\n])*+'?
    """,
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)
_CONSTANT = re.compile(rb"\(?[ \t]*+(0|1|false|true)[ \t]*+\)?%b(?://|$)" % _GAP, re.S | re.M)
_SPLICE = re.compile(rb"\\[ \t]*+\n")
_INCLUDES = (b"include", b"include_next", b"import")
# Even a folder called `include` often holds stand-ins for these, for one platform alone.
_SYSTEM_HEADERS = frozenset(
    f"{name}.h"
    for name in """assert complex ctype dirent dlfcn endian errno fcntl fenv float fnmatch getopt
    glob grp iconv inttypes io iso646 limits locale malloc math memory netdb poll process pthread
    pwd regex sched search semaphore setjmp signal stdalign stdarg stdatomic stdbool stddef stdint
    stdio stdlib stdnoreturn string strings syslog termios tgmath threads time uchar unistd utime
    wchar wctype windows""".split()
)
_SYSTEM_FOLDERS = ("sys/", "arpa/", "net/", "netinet/", "linux/", "asm/", "bits/", "mach/")


class _Branch(NamedTuple):
    dead: bool
    settled: bool  # no later branch of the same `#if` can be taken


def extract(data: bytes, suffix: str) -> Facts:
    mentions, fault = list[Mention](), None
    branches = [_Branch(dead=False, settled=False)]  # the file, and then each open `#if`
    for line, token in _tokens(ascii_compatible(data)):
        directive, operand = token["directive"], token["operand"]
        if directive is None:
            fault = fault or (line, "a comment or a raw string that is never closed")
        elif directive in _INCLUDES and not branches[-1].dead:
            if operand:
                name, form = operand[1:-1].decode(errors="replace"), operand[:1].decode()
                mentions.append(Mention(line, name, form=form))
            else:
                fault = fault or (line, "an #include whose file is not written out")
        elif directive in (b"if", b"ifdef", b"ifndef"):
            branches.append(_branch(token, branches[-1].dead))
        elif directive in (b"else", b"elif", b"elifdef", b"elifndef") and len(branches) > 1:
            branches[-1] = _branch(token, branches[-1].settled)
        elif directive == b"endif" and len(branches) > 1:
            branches.pop()
    if branches[-1].dead:
        fault = fault or (line, "an #if that is never closed")
    return Facts(mentions, (), fault)


def _branch(token: re.Match[bytes], ruled_out: bool) -> _Branch:
    constant = _CONSTANT.match(token.string, token.end())
    value = constant[1] if constant and token["directive"] in (b"if", b"elif") else b""
    return _Branch(ruled_out or value in (b"0", b"false"), ruled_out or value in (b"1", b"true"))


def _tokens(data: bytes) -> Iterator[tuple[int, re.Match[bytes]]]:
    """Directives, and whatever runs open to the end of the file, each with its line."""
    data = data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    pieces = _SPLICE.split(data)
    text = b"".join(pieces)
    line, counted, piece, piece_end = 1, 0, 0, len(pieces[0])
    for token in _TOKEN.finditer(text):
        if token.lastgroup in (None, "mark"):
            continue
        at = max(token.start(), token.start("hash"))
        line, counted = line + text.count(b"\n", counted, at), at
        while piece_end <= at:
            piece += 1
            piece_end += len(pieces[piece])
        yield line + piece, token


class Resolver:
    def __init__(self, sources: Sources) -> None:
        self._tree = sources.tree
        self._include_dirs = sources.include_dirs
        # Any file can be included, such as a `.def` or an `.inc`.
        self._by_name: dict[str, list[str]] = {}
        for path in sources.tree.paths:
            self._by_name.setdefault(posixpath.basename(path), []).append(path)

    def resolve(self, path: str, mention: Mention) -> Iterable[Link]:
        name, quoted = mention.name.replace("\\", "/"), mention.form == '"'
        nearby = [beside(path, name)] if quoted else []
        for place in (*nearby, *(joined(folder, name) for folder in self._include_dirs)):
            if place != path and self._tree.has(place):
                return [Link("file", place)]
        if path in nearby:
            return []
        suffix = posixpath.normpath(name)
        if is_outside(suffix) or name.startswith("./"):
            return [Link("external" if name.startswith("/") else "unresolved", mention.name)]
        found = [
            file
            for file in self._by_name.get(posixpath.basename(suffix), ())
            if file != path
            and f"/{file}".endswith(f"/{suffix}")
            and (quoted or _could_be_meant(path, suffix, file))
        ]
        if len(found) == 1:
            return [Link("file", found[0])]
        return [Link("unresolved" if found else "external", mention.name)]


def _could_be_meant(path: str, name: str, file: str) -> bool:
    """Whether `<name>` may be a file of the repository, and not a namesake on the system."""
    if name in _SYSTEM_HEADERS or name.startswith(_SYSTEM_FOLDERS) or "." not in name:
        return False
    folder = file.removesuffix(name).rstrip("/")
    is_public = posixpath.basename(folder).lower() in ("include", "includes", "inc", "public")
    return "/" in name or is_public or folder in folders_above(path)

"""Reading a page. Most pages hold no diagram, and are passed over without parsing."""

import re
from functools import cache

from archline.canonical.base.encoding import ascii_of, decode
from archline.canonical.base.errors import InvalidInput, LimitExceeded
from archline.checker.files.tree import Tree
from archline.checker.model.diagram_file import DiagramFile, Skipped
from archline.checker.model.place import Place
from archline.checker.notations.registry import NOTATIONS, Interest, Reader
from archline.checker.notations.unread import UNREAD_BLOCKS

# For each notation, words that may tell of a diagram wherever they stand. Other names of languages,
# such as "dot", are common words...
_TELLING_WORDS = {
    "markdown": (b"mermaid", b"plantuml", b"kroki", b"@startuml", b"uml::", b"graph::"),
    "asciidoc": (b"mermaid", b"plantuml"),
    "rst": (b"mermaid", b"plantuml", b"kroki", b"uml::", b"graph::"),
    "html": (b"mermaid", b"plantuml"),
}
# ...and count only after one of these.
_OPENERS = {
    "markdown": (b"``", b"~~", b"::", b"..", b"{{<", b"{%"),
    "asciidoc": (b"[", b"\n"),
    "rst": (b"..",),
    "html": (b"{{<", b"{%"),
}
_BYTES_OF_BOMS = b"\xef\xbb\xbf\xfe\xff"


def read_page(tree: Tree, path: str, notation: str, interest: Interest) -> DiagramFile:
    """The page's diagrams. Those with no `archline:` comment are judged only if it is named."""
    try:
        data = tree.read(path)
    except LimitExceeded:
        if interest > Interest.FOUND:
            raise
        return _too_large(path, notation)
    except OSError:
        if interest > Interest.FOUND or not _is_no_file(tree, path):
            raise
        return DiagramFile(path, notation)

    unpadded = ascii_of(data)
    if not _may_hold_diagram(unpadded.lower(), notation):
        return DiagramFile(path, notation)

    # Imported late for start-up time: the hook reads every page that a commit touches.
    from archline.checker.notations.pages.diagrams import Page

    try:
        text = decode(data)
    except InvalidInput:
        # A page's encoding matters only if a diagram would be misread for it.
        rough_text = unpadded.lstrip(_BYTES_OF_BOMS).decode(errors="replace")
        page = Page(tree, path, notation, rough_text)
        if page.needs_exact_text(interest):
            raise
        return page.read(interest)
    return Page(tree, path, notation, text).read(interest)


def _too_large(path: str, notation: str) -> DiagramFile:
    reason = "it is too large to search for diagrams"
    skipped = Skipped(path, notation, Place(path, 1), reason, "split the page, or exclude it")
    return DiagramFile(path, notation, skipped=[skipped], bystanders={path})


def _is_no_file(tree: Tree, path: str) -> bool:
    """Whether it is a submodule, or a link. Sites often link to pages that are built later."""
    return path in tree.submodules() or tree.link_text(path) is not None


def _may_hold_diagram(data: bytes, notation: str) -> bool:
    """Whether a page, in lower case, opts in or names a language where a block could start."""
    if b"archline:" in data or any(word in data for word in _TELLING_WORDS[notation]):
        return True
    openers = [opener for opener in _OPENERS[notation] if opener in data]
    return any(_language_after(opener).search(b"\n" + data) for opener in openers)


@cache
def _language_after(opener: bytes) -> re.Pattern[bytes]:
    """A pattern for each opener, since one that starts with fixed text is sought far faster."""
    languages = list(UNREAD_BLOCKS)
    for notation in NOTATIONS.values():
        languages += notation.fences
    gap = r"""[ \t{."'\-\x80-\xff]{0,80}+"""  # bytes past ASCII may be a no-break space or the like
    return re.compile(re.escape(opener) + rf"{gap}(?:{'|'.join(languages)})\b".encode())


READER: Reader = read_page

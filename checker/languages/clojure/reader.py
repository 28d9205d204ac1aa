"""Clojure's reader, as far as it is needed: it finds forms in masked text, and builds no tree.

So only the few forms that load code cost more than a search.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.checker.languages.api import Span
from archline.checker.languages.support.lexing import Atom, Lexer, LineComment, Quoted
from archline.checker.languages.support.masked import MaskedText

# A string is masked as a run of `"`, and a character as a run of `'`, which is Clojure's quote too.
LEXER = Lexer(
    [
        LineComment(";"),
        LineComment("#!"),
        Atom(r"\\.\w*+"),
        Quoted('"', '"', spans_lines=True),
    ]
)

JVM = "clj"
JS = "cljs"
BOTH = f"{JVM} {JS}"  # a set of platforms has spaces between them

SYMBOL_CHARACTER = r"""[^\s,()\[\]{}"^~@`]"""

_PLATFORMS_BY_FEATURE = {":clj": JVM, ":bb": JVM, ":cljs": JS, ":default": BOTH}
_TOKEN = re.compile(
    rf"""(?x) [\s,]*+
    (?: (?P<discard> \#_ ) | (?P<metadata> \#?\^ ) | (?P<prefix> ['`@] | ~@? | \#['=] )
      | (?P<bracket> (?: \#\?@?\s*+ | \# (?: : {SYMBOL_CHARACTER}*+ \s*+ )? )? [(\[{{] )
      | (?P<string> \#? " ) | (?P<tag> \#[a-zA-Z] {SYMBOL_CHARACTER}*+ )
      | (?P<symbol> {SYMBOL_CHARACTER}++ ) )
    """
)
_CHARACTER = re.compile(r"\\.\w*+", re.DOTALL)


class Form(NamedTuple):
    kind: str  # "symbol" (or any other word), "string", or what opens it, such as "[" or "#?("
    span: Span  # less what stands before it, such as a quote or metadata
    prefix: str  # its marks of quoting and unquoting
    platforms: str = BOTH  # on which it is read

    def on(self, platforms: str) -> "Form":
        """The form for those of its platforms that are among these."""
        shared = [each for each in self.platforms.split() if each in platforms.split()]
        return self._replace(platforms=" ".join(shared))


class Reader:
    def __init__(self, masked: MaskedText) -> None:
        self.masked = masked

    def word(self, form: Form) -> str:
        """A symbol or a keyword as it is written, and "" for any other form."""
        if form.kind != "symbol":
            return ""
        return self.masked.at(form.span)

    def content(self, string: Form) -> Span:
        return Span(string.span.start + 1, string.span.end - 1)

    def form_at(self, position: int, platforms: str = BOTH) -> Form | None:
        """The next form that is not discarded, or None at a closing bracket or the end."""
        to_skip = 0
        prefix = ""
        while True:
            token = _TOKEN.match(self.masked.text, position)
            if token is None:
                return None
            kind, span = self._extent(token)
            position = span.end
            if kind in ("discard", "metadata"):
                to_skip += 1
            elif kind in ("prefix", "tag"):
                if not to_skip:
                    prefix += self.masked.at(span)
            elif to_skip:
                to_skip -= 1
            else:
                return Form(kind, span, prefix, platforms)

    def end_of_discard(self, position: int) -> int:
        """Where the text ends that the `#_` before `position` takes away."""
        to_skip = 1
        while to_skip:
            token = _TOKEN.match(self.masked.text, position)
            if token is None:
                break
            kind, span = self._extent(token)
            position = span.end
            if kind in ("discard", "metadata"):
                to_skip += 1
            elif kind not in ("prefix", "tag"):
                to_skip -= 1
        return position

    def forms_from(self, position: int, platforms: str = BOTH) -> Iterator[Form]:
        """The forms up to the closing bracket, with each reader conditional as it is."""
        while True:
            form = self.form_at(position, platforms)
            if form is None:
                return
            yield form
            position = form.span.end

    def items(self, collection: Form) -> list[Form]:
        """The forms in a collection, with every branch of each reader conditional in its place."""
        items = []
        waiting = [self._written_in(collection)]
        while waiting:
            form = next(waiting[-1], None)
            if form is None:
                waiting.pop()
            elif form.kind == "#?(":
                branches = [each for each in self.branches(form) if each.platforms]
                quoted = [each._replace(prefix=form.prefix + each.prefix) for each in branches]
                waiting.append(iter(quoted))
            elif form.kind == "#?@(":
                branches = [each for each in self.branches(form) if each.platforms]
                waiting += map(self._written_in, reversed(branches))
            else:
                items.append(form)
        return items

    def branches(self, conditional: Form) -> Iterator[Form]:
        """Each branch with its platforms. One for another, such as `:cljr`, has none."""
        left = conditional.platforms.split()
        forms = self._written_in(conditional)
        for feature, branch in zip(forms, forms, strict=False):
            name = self.word(feature)
            chosen = [each for each in _PLATFORMS_BY_FEATURE.get(name, "").split() if each in left]
            if name != ":bb":  # which leaves the rest to the JVM proper
                left = [each for each in left if each not in chosen]
            yield branch._replace(platforms=" ".join(chosen))

    def _written_in(self, collection: Form) -> Iterator[Form]:
        if collection.kind in ("symbol", "string"):
            return iter(())
        bracket = self.masked.text.index(collection.kind[-1], collection.span.start)
        return self.forms_from(bracket + 1, collection.platforms)

    def _extent(self, token: re.Match[str]) -> tuple[str, Span]:
        """What a token starts, and all of that."""
        kind = token.lastgroup or ""
        start, end = token.span(kind)
        if kind == "bracket":
            closing = self.masked.closing(end - 1)
            return "".join(token[kind].split()), Span(start, closing + 1)
        if kind == "string":
            string = self.masked.strings.get(end - 1)
            return kind, Span(start, string.span.end if string else end)
        if kind == "prefix":
            character = _CHARACTER.match(self.masked.source, start)
            if character:
                return "symbol", Span(*character.span())
        return kind, Span(start, end)

"""Going through a Clojure file for the forms that load code, and for fully qualified names."""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import ParsedFile, Span
from archline.checker.languages.clojure.reader import (
    BOTH,
    JS,
    JVM,
    LEXER,
    SYMBOL_CHARACTER,
    Form,
    Reader,
)
from archline.checker.languages.clojure.references import Declaration, Reference, References
from archline.checker.languages.support.loading.loads import Regions

_PLATFORMS_BY_SUFFIX = {".cljs": JS, ".cljc": BOTH}
_CLASS_MAKERS = ("defrecord", "deftype", "defprotocol", "definterface")
_LOADERS = ("require", "require-macros", "use", "use-macros", "import", "load", "load-file")
_NOT_CODE = ("comment", "quote", "defproject")
_HEADS = ("ns", "in-ns", *_NOT_CODE, "requiring-resolve", *_LOADERS, *_CLASS_MAKERS)

_MARK = re.compile(
    rf"""(?x)
      \( [\s,]*+ (?: clojure\.core/ )? (?P<head> {"|".join(_HEADS)} ) (?! {SYMBOL_CHARACTER} )
    | \# (?<! [\w*+!?<>=-]\# ) (?: (?P<discard> _ ) | (?P<conditional> \? ) )
    | ' (?<! [\w*+!?<>='\#-]' ) (?P<quote>)
    | (?<! [^\s,()\[\]{{}}"^~@`'] ) (?P<dotted> [^\W\d] [\w*+!?<>=-]*+ (?> \. [\w*+!?<>=$-]++ )++ )
    """
)
_OWN_LOADER = re.compile(
    rf"\(def(?:n-?|macro|multi)?\s++(?:\^:\w++\s++)?({'|'.join(_LOADERS)})(?!{SYMBOL_CHARACTER})"
)
_WORD_END = re.compile(rf"(?P<slash>/)|\.?(?!{SYMBOL_CHARACTER})")


class _Branch(NamedTuple):
    """One of a reader conditional."""

    span: Span
    platforms: str


def parse(text: str, suffix: str) -> ParsedFile[Reference, Declaration]:
    reader = Reader(LEXER.mask(text))
    code = _Code(reader, _PLATFORMS_BY_SUFFIX.get(suffix, JVM))
    code.read()
    imports = sorted(code.references.imports.values(), key=lambda written: written.span)
    return ParsedFile(imports, code.declarations, reader.masked.fault())


class _Code:
    def __init__(self, reader: Reader, platforms: str) -> None:
        self.references = References(reader)
        self.declarations: list[Declaration] = []
        self._reader = reader
        self._text = reader.masked.text
        self._namespace = ""
        # The loaders whose names the file takes for other functions.
        self._own_names = set(_OWN_LOADER.findall(self._text))
        self._open = [_Branch(Span(0, len(self._text)), platforms)]  # the innermost last
        self._ahead: list[_Branch] = []  # the next one last

    def read(self) -> None:
        position = 0
        while True:
            mark = _MARK.search(self._text, position)
            if mark is None:
                return
            branch = self._branch_at(mark.start())
            if branch.platforms:
                position = max(mark.end(), self._read_mark(mark, branch.platforms))
            else:
                position = branch.span.end

    def _branch_at(self, offset: int) -> _Branch:
        while self._ahead and self._ahead[-1].span.start <= offset:
            self._open.append(self._ahead.pop())
        while self._open[-1].span.end <= offset:
            self._open.pop()
        return self._open[-1]

    def _read_mark(self, mark: re.Match[str], platforms: str) -> int:
        """Take what starts at a mark, and return how much of the text needs no further search."""
        if mark.lastgroup == "dotted":
            self._read_dotted(Span(*mark.span()), platforms)
            return 0
        if mark.lastgroup == "discard":
            return self._reader.end_of_discard(mark.end())
        if mark["head"] in self._own_names and "/" not in mark[0]:
            return 0
        form = self._reader.form_at(mark.start(), platforms)
        if form is None:  # only marks that stand before a form are left in these brackets
            return self._reader.end_of_discard(mark.start())
        if mark.lastgroup == "quote":
            return form.span.end
        if mark.lastgroup == "conditional":
            if form.kind == "symbol":  # it only starts like one
                return form.span.end
            for branch in reversed(list(self._reader.branches(form))):
                self._ahead.append(_Branch(branch.span, branch.platforms))
            return 0
        return self._read_list(mark["head"], form)

    def _read_dotted(self, name: Span, platforms: str) -> None:
        """`a.b/f` names a namespace. `a.b.C`, `a.b.C.` and `a.b.C/f` name a class."""
        end = _WORD_END.match(self._text, name.end)
        if end is None:
            return
        word = self._reader.masked.at(name)
        if word.rpartition(".")[2][0].isupper():
            self.references.add_use("class", name, platforms)
        elif end["slash"]:
            self.references.add_use("namespace", name, platforms)

    def _read_list(self, head: str, form: Form) -> int:
        if head in _NOT_CODE:
            return form.span.end
        arguments = self._reader.items(form)[1:]
        if not arguments:
            return 0
        self.references.is_deferred = head != "ns" and self._is_in_definition(form)
        self.references.statement = None if head == "ns" else form.span.start
        if head == "ns":
            return self._read_namespace(form, arguments)
        if head in _CLASS_MAKERS:
            package = self._namespace.replace("-", "_")
            name = self._reader.word(arguments[0])
            self.declarations.append(Declaration("class", f"{package}.{name}"))
        elif head == "in-ns" and arguments[0].prefix == "'":
            self._namespace = self._reader.word(arguments[0])
            self.declarations.append(Declaration("part", self._namespace))
        elif head == "requiring-resolve":
            self._read_resolved(arguments[0])
        elif head in ("import", "load", "load-file"):
            self._load(head, arguments)
        elif head in _LOADERS:
            self._load(head, [each for each in map(self._quoted, arguments) if each])
        return 0

    def _read_namespace(self, form: Form, arguments: list[Form]) -> int:
        name = self._reader.word(arguments[0])
        if not name or arguments[0].prefix or self._is_in_definition(form):
            return 0  # a macro's template, or a function that has this name
        self._namespace = name
        self.declarations.append(Declaration("namespace", name))
        for clause in arguments[1:]:
            if clause.kind in ("(", "["):
                self._read_clause(self._reader.items(clause))
        return form.span.end

    def _read_clause(self, items: list[Form]) -> None:
        """Each platform may have its own keyword: `#?(:clj :require :cljs :require-macros)`."""
        heads = items[:1]
        if len(items) > 1 and items[0].platforms != items[1].platforms:
            heads = list(takewhile(lambda item: self._reader.word(item).startswith(":"), items))
        for head in heads:
            keyword = self._reader.word(head).removeprefix(":")
            entries = [each.on(head.platforms) for each in items[len(heads) :]]
            if keyword == "gen-class":
                self._read_generated_class(entries)
            elif keyword == "refer-clojure":
                self._read_exclusions(entries)
            else:
                self._load(keyword, [each for each in entries if each.platforms])

    def _read_exclusions(self, options: list[Form]) -> None:
        for key, names in pairwise(options):
            if self._reader.word(key) == ":exclude":
                excluded = map(self._reader.word, self._reader.items(names))
                self._own_names.update(filter(_LOADERS.__contains__, excluded))

    def _read_generated_class(self, options: list[Form]) -> None:
        name = self._namespace.replace("-", "_")
        for key, value in pairwise(options):
            option = self._reader.word(key)
            if option == ":name":
                name = self._reader.masked.at(value.span).strip('"')
            elif option in (":extends", ":implements"):
                for base in [value, *self._reader.items(value)]:
                    if "." in self._reader.word(base):
                        self.references.add_use("class", base.span, base.platforms)
        self.declarations.append(Declaration("class", name))

    def _read_resolved(self, argument: Form) -> None:
        namespace, slash, _ = self._reader.word(argument).partition("/")
        if slash and argument.prefix in ("'", "`") and namespace not in self.references.aliases:
            span = Span(argument.span.start, argument.span.start + len(namespace))
            self.references.is_deferred = True
            self.references.add("namespace", span, argument.platforms)

    def _load(self, loader: str, arguments: list[Form]) -> None:
        if loader in ("require", "use"):
            self.references.add_libraries(arguments)
        elif loader in ("require-macros", "use-macros"):
            self.references.add_libraries(arguments, are_macros=True)
        elif loader == "import":
            self.references.add_classes(arguments)
        elif loader == "load":
            self.references.add_paths("load", arguments)
        elif loader == "load-file":
            self.references.add_paths("file", arguments)

    def _quoted(self, argument: Form) -> Form | None:
        """An argument that is written out, and not computed."""
        if argument.prefix == "'":
            return argument
        items = self._reader.items(argument)
        if argument.kind == "(" and len(items) == 2 and self._reader.word(items[0]) == "quote":
            return items[1]
        if argument.kind == "[" and items and items[0].prefix == "'":
            return argument  # as in `['a.b :as 'b]`
        return None

    def _is_in_definition(self, form: Form) -> bool:
        return form.span.start in self._definitions

    @cached_property
    def _definitions(self) -> Regions:
        """The top-level forms such as `defn`, `defmacro` and `deftest`."""
        spans = []
        for form in self._reader.forms_from(0):
            if form.kind == "(":
                head = self._reader.form_at(form.span.start + 1)
                if head and self._reader.word(head).rpartition("/")[2].startswith("def"):
                    spans.append(form.span)
        return Regions(spans)

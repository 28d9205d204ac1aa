"""The modules and headers that an Erlang file names, and what it declares for others."""

import re
from itertools import islice
from typing import Literal, NamedTuple

from archline.checker.languages.api import ParsedFile, Span, WrittenImport
from archline.checker.languages.beam.modules import Declaration
from archline.checker.languages.erlang.forms import Form, forms_outside_tests
from archline.checker.languages.erlang.lexer import ATOM, LEXER, terms_in, unquoted
from archline.checker.languages.support.masked import MaskedText

# The kinds of declaration.
EXPORTS = "exports"  # its values are the names of functions
MACRO = "macro"  # one that stands for an atom, which is its value

# A "macro" stands where a module does. An "atom" is data that looks like a module and its function.
Kind = Literal["module", "macro", "atom", "include", "include_lib"]


class Reference(NamedTuple):
    kind: Kind
    function: str = ""  # of an "atom"


_TYPE_ATTRIBUTES = ("spec", "type", "opaque", "nominal", "callback")
_EXCEPTION_CLASSES = ("error", "exit", "throw")  # `catch error:?REASON(X)` is no call

# The position of the callback module among the arguments, counted from the last one.
_CALLBACK_ARGUMENTS = {
    ("gen_server", "start"): 3,
    ("gen_server", "start_link"): 3,
    ("gen_server", "start_monitor"): 3,
    ("gen_statem", "start"): 3,
    ("gen_statem", "start_link"): 3,
    ("gen_statem", "start_monitor"): 3,
    ("gen_fsm", "start"): 3,
    ("gen_fsm", "start_link"): 3,
    ("gen_event", "add_handler"): 2,
    ("gen_event", "add_sup_handler"): 2,
    ("supervisor", "start_link"): 2,
    ("supervisor_bridge", "start_link"): 2,
}

_MODULE = rf"(?:\?\s*+(?P<macro>[\w@]++)|(?P<atom>{ATOM}))"
_FUNCTION = r"(?P<function>\??[\w@]++|'++)"
_ONE_MODULE = re.compile(_MODULE)
_REMOTE = re.compile(
    rf"(?<![\w@?#.'])(?P<fun>fun\s++)?{_MODULE}\s*+:\s*+(?:{_FUNCTION}\s*+)?(?P<next>[(/])"
)
# As in `apply(m, f, Args)` and `{m, f, []}`.
_AS_DATA = re.compile(
    rf"[(,{{]\s*+(?P<atom>{ATOM})(?=\s*+,\s*+(?P<function>{ATOM})\s*+,\s*+(?:[\[A-Z]|\w++[(:]))"
)
_TRANSFORM = re.compile(rf"\{{\s*+(?:parse|core)_transform\s*+,\s*+{_MODULE}")
_ATOM_MACRO = re.compile(rf"(?P<name>[\w@]++)\s*+,\s*+(?P<atom>{ATOM})\s*+\)")
_EXPORTED = re.compile(rf"(?<![\w@'])(?P<atom>{ATOM})\s*+/")
# After its first lines, an escript such as a committed `rebar3` may be an archive or a BEAM file.
_COMPILED_SCRIPT = re.compile(r"#!.*+\n(?>%.*+\n)*+(?:PK\x03\x04|FOR1)")


def parse(text: str, suffix: str) -> ParsedFile[Reference, Declaration]:
    if _COMPILED_SCRIPT.match(text):
        return ParsedFile([], [])
    masked = LEXER.mask(text)
    reader = _Reader(masked)
    for form in forms_outside_tests(masked.text):
        reader.read(form)
    imports = sorted(reader.imports.values(), key=lambda written: written.span)
    declarations = [Declaration(EXPORTS, "", sorted(reader.exports)), *reader.macros]
    return ParsedFile(imports, declarations, masked.fault())


class _Reader:
    def __init__(self, masked: MaskedText) -> None:
        self.imports: dict[tuple[str, Reference, bool], WrittenImport[Reference]] = {}
        self.exports: set[str] = set()
        self.macros: list[Declaration] = []
        self._masked = masked
        self._text = masked.text

    def read(self, form: Form) -> None:
        match form.attribute:
            case "include":
                self._read_include(form, "include")
            case "include_lib":
                self._read_include(form, "include_lib")
            case "behaviour" | "behavior" | "import":
                module = _ONE_MODULE.match(self._text, *form.body)
                if module:
                    self._add_module(module, statement=form.start)
            case "compile":
                for module in _TRANSFORM.finditer(self._text, *form.body):
                    self._add_module(module, statement=form.start)
            case "export":
                for function in _EXPORTED.finditer(self._text, *form.body):
                    self.exports.add(self._name_of(function, "atom"))
            case "define":
                self._read_macro(form)
            case "record":
                self._read_record(form)
            case "":
                self._read_code(form.body)
            case attribute if attribute in _TYPE_ATTRIBUTES:
                self._read_calls(form.body, type_only=True)

    def _read_include(self, form: Form, kind: Kind) -> None:
        path = self._masked.strings.get(form.body.start)
        if path:
            self._add(path.content, Reference(kind), statement=form.start)

    def _read_macro(self, form: Form) -> None:
        macro = _ATOM_MACRO.match(self._text, *form.body)
        if macro:
            self.macros.append(Declaration(MACRO, macro["name"], [self._name_of(macro, "atom")]))
        else:
            self._read_code(form.body)

    def _read_record(self, form: Form) -> None:
        """In `field = default :: type`, only the default runs."""
        opening = self._text.find("{", *form.body)
        if opening == -1 or self._masked.closing(opening) > form.body.end:
            return
        for field in terms_in(self._masked, opening):
            type_start = self._text.find("::", *field)
            if type_start == -1:
                type_start = field.end
            self._read_code(Span(field.start, type_start))
            self._read_calls(Span(type_start, field.end), type_only=True)

    def _read_code(self, code: Span) -> None:
        self._read_calls(code, type_only=False)
        for data in _AS_DATA.finditer(self._text, *code):
            name = unquoted(self._masked, Span(*data.span("atom")))
            self._add(name, Reference("atom", self._name_of(data, "function")))

    def _read_calls(self, code: Span, *, type_only: bool) -> None:
        if self._text.find(":", *code) == -1:
            return
        for call in _REMOTE.finditer(self._text, *code):
            if call["next"] == "/" and not call["fun"]:
                continue  # a segment of a binary, as in `<<?TAG:Size/binary>>`
            if call["atom"] in _EXCEPTION_CLASSES or (call["macro"] and not call["function"]):
                continue
            self._add_module(call, type_only=type_only)
            from_last = _CALLBACK_ARGUMENTS.get((call["atom"], call["function"]))
            if from_last and call["next"] == "(":
                self._read_callback_module(call.start("next"), from_last)

    def _read_callback_module(self, opening: int, from_last: int) -> None:
        if self._masked.closing(opening) == len(self._text):
            return
        arguments = list(islice(terms_in(self._masked, opening), from_last + 2))
        if len(arguments) in (from_last, from_last + 1):
            module = _ONE_MODULE.fullmatch(self._text, *arguments[-from_last])
            if module:
                self._add_module(module)

    def _add_module(
        self, module: re.Match[str], *, statement: int | None = None, type_only: bool = False
    ) -> None:
        if module["atom"]:
            name = unquoted(self._masked, Span(*module.span("atom")))
            self._add(name, Reference("module"), statement=statement, type_only=type_only)
        elif module["macro"] != "MODULE":
            name = Span(*module.span("macro"))
            self._add(name, Reference("macro"), statement=statement, type_only=type_only)

    def _add(
        self,
        span: Span,
        detail: Reference,
        *,
        statement: int | None = None,
        type_only: bool = False,
    ) -> None:
        name = self._masked.at(span)
        key = (name, detail, type_only)
        if name and (key not in self.imports or span < self.imports[key].span):
            written = self._masked.written(span, detail, statement=statement, type_only=type_only)
            self.imports[key] = written

    def _name_of(self, found: re.Match[str], group: str) -> str:
        return self._masked.at(unquoted(self._masked, Span(*found.span(group))))

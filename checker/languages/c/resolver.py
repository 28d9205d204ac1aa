"""Where an `#include` or an `import` leads."""

from collections.abc import Hashable

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import (
    Codebase,
    Target,
    WrittenImport,
    decode_unicode,
    without_bad_bytes,
)
from archline.checker.languages.c.directives import (
    MODULE_FORMS,
    Detail,
    Header,
    header_in,
    headers_of,
    parse,
)
from archline.checker.languages.c.headers import Headers
from archline.checker.languages.c.macros import Macros
from archline.checker.languages.c.named_modules import NamedModules
from archline.checker.languages.c.system_headers import is_system_header
from archline.checker.languages.registry import language_of
from archline.checker.languages.support.manifests import read_manifest

_Answers = dict[tuple[str, str], list[Target]]  # by a header's name and form


class Resolver:
    def __init__(self, codebase: Codebase[Detail, str]) -> None:
        self._codebase = codebase
        self._headers = Headers(codebase)
        self._answers_by_view: dict[Hashable, _Answers] = {}
        # The file that was last asked about, and the answers that hold for it.
        self._importer = ""
        self._importers_name = ""
        self._answers: _Answers = {}
        self._fragments: set[str] = set()  # those that were looked into
        self._macros: dict[str, Macros] = {}  # by the file that sees them

    @cached_property
    def _modules(self) -> NamedModules:
        return NamedModules(self._codebase)

    def resolve(self, path: str, written: WrittenImport[Detail]) -> list[Target]:
        name = written.name
        form = written.detail
        if isinstance(form, list):
            targets = []
            for header in headers_of(written) or self._headers_of_macro(path, name):
                targets += self._targets_of(path, header)
            return targets
        if form in MODULE_FORMS:
            return [self._modules.resolve(path, name, is_own=form == "own module")]

        # Files side by side include the same headers, and sharing the answers halves the time.
        if path != self._importer:
            self._importer = path
            self._importers_name = path.rpartition("/")[2].lower()
            self._answers = self._answers_by_view.setdefault(self._headers.view_of(path), {})
        if name.lower().endswith(self._importers_name):  # no other file would pass over this one
            return self._targets_of(path, Header(name, form))
        if (name, form) not in self._answers:
            self._answers[name, form] = self._targets_of(path, Header(name, form))
        return self._answers[name, form]

    def companions(self, path: str) -> list[str]:
        return self._implementations.get(path, [])

    @cached_property
    def _implementations(self) -> dict[str, list[str]]:
        from archline.checker.languages.c.implementations import implementations  # few rules ask

        return implementations(self._codebase, self)

    def _targets_of(self, path: str, header: Header) -> list[Target]:
        targets = self._headers.resolve(path, header)
        for target in targets:
            if target.kind == "file" and not language_of(target.name) and header.form != "embed":
                self._report_if_unread(path, target.name)
        return targets

    def _report_if_unread(self, importer: str, fragment: str) -> None:
        """Report an included file, such as a `.def`, whose own includes no scan will see."""
        if fragment in self._fragments or self._codebase.is_test(importer):
            return
        self._fragments.add(fragment)
        if not self._codebase.is_judged(fragment):
            return
        text = self._text_of(fragment)
        if "include" not in text:
            return
        for written in parse(text, "").imports:
            if not self._is_the_systems(fragment, written):
                cause = "it has an #include, but its suffix is not one that is read as C or C++"
                self._codebase.report_unreadable(fragment, written.line, cause)
                return

    def _is_the_systems(self, path: str, written: WrittenImport[Detail]) -> bool:
        if not is_system_header(written.name):
            return False
        for header in headers_of(written):
            if any(target.kind == "file" for target in self._headers.resolve(path, header)):
                return False
        return True

    def _text_of(self, path: str) -> str:
        if self._codebase.submodule_holding(path):
            return ""
        text, _ = read_manifest(self._codebase, path, decode_unicode) or ("", None)
        return without_bad_bytes(text)

    def _headers_of_macro(self, path: str, macro: str) -> list[Header]:
        """What a macro stands for by the definitions in the headers that a file includes."""
        if path not in self._macros:
            self._macros[path] = Macros()
            for file in self._included_by(path):
                self._macros[path].add_file(self._text_of(file))
        return [header_in(operand) for operand in self._macros[path].meaning_of(macro).headers]

    def _included_by(self, path: str) -> list[str]:
        """The file, and the source files that it includes directly."""
        files = [path]
        for written in self._codebase.parsed(path).imports:
            for header in headers_of(written):
                for target in self._headers.resolve(path, header):
                    if target.kind == "file" and language_of(target.name) == "c":
                        files.append(target.name)
        return list(dict.fromkeys(files))

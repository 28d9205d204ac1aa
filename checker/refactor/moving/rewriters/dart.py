"""Rewriting Dart's directives for a move, and the paths in its pubspecs."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import quote

from archline.checker.files.paths import beside, is_outside
from archline.checker.languages.api import Span
from archline.checker.languages.dart.generated import ENDINGS, source_of
from archline.checker.languages.dart.lexer import LEXER
from archline.checker.languages.dart.resolver import Resolver
from archline.checker.languages.dart.uris import decoded, is_relative, package_uri
from archline.checker.refactor.moving.move import CannotMove, Edit, Move, Rewriter
from archline.checker.refactor.moving.rewriters.dart_pubspecs import pubspec_edits
from archline.checker.refactor.moving.rewriters.shared.reading import refusal_at
from archline.checker.refactor.moving.rewriters.shared.relative_paths import path_between

_HEADER_LENGTH = 500
# The analyzer follows it like any import, though it stands in a comment.
_DOC_IMPORT = re.compile(r"""///[ \t]*+@docImport[ \t]++['"]([^'"\n]++)""")


def _rewrite(move: Move) -> Iterator[Edit]:
    directives = _Directives(move)
    _require_generated_files_to_follow(move)
    yield from pubspec_edits(move, directives.before.packages)
    for path in move.files_in("dart"):
        for uri, span in _uris_in(move, path):
            new_uri = directives.new_uri(path, uri, span.start)
            if new_uri == uri:
                continue
            if not {"'", '"'}.isdisjoint(move.text(path)[span.start : span.end]):
                raise refusal_at(move, path, span.start, "its URI is in several strings; join them")
            yield Edit(path, span, new_uri)


def _uris_in(move: Move, path: str) -> Iterator[tuple[str, Span]]:
    for written in move.before.parsed(path).imports:
        yield written.name, written.span
    text = move.text(path)
    if "@docImport" in text:
        for comment in LEXER.mask(text).comments:
            found = _DOC_IMPORT.match(text, *comment)
            if found:
                yield found[1], Span(*found.span(1))


def _require_generated_files_to_follow(move: Move) -> None:
    """build_runner writes `user.g.dart` beside `user.dart`, and nowhere else."""
    for path in move.files_in("dart"):
        source = source_of(path, move.tree)
        if source is None or move.new_path(path) == _beside(move, path, source):
            continue
        if path.endswith(ENDINGS) or "// GENERATED CODE" in move.text(path)[:_HEADER_LENGTH]:
            raise CannotMove(
                f"{path} is generated from {source}, and must stay beside it; move their folder, "
                "or delete it now and generate it again after the move"
            )


def _beside(move: Move, generated: str, source: str) -> str:
    """Where a generated file belongs once its source has moved."""
    ending = generated.removeprefix(source.removesuffix(".dart"))
    return move.new_path(source).removesuffix(".dart") + ending


class _Directives:
    def __init__(self, move: Move) -> None:
        self._move = move
        self.before = Resolver(move.before.codebase_of("dart"))
        self.after = Resolver(move.unedited.codebase_of("dart"))

    def new_uri(self, path: str, uri: str, offset: int) -> str:
        move = self._move
        target = self.before.locate(path, uri)
        file = target.name if target.kind == "file" else target.expected_at
        new_uri = uri
        if file:
            new_file = self._new_place(file)
            if new_file == file and not move.moves(path):
                return uri
            spelled = self._spelled(move.new_path(path), uri, new_file, self._crosses(path, file))
            if spelled is None:
                cause = f"it could not import {new_file}, which would be outside any `lib` folder"
                raise refusal_at(move, path, offset, cause)
            new_uri = spelled
        elif is_relative(uri) and beside(path, uri) != beside(move.new_path(path), uri):
            raise refusal_at(move, path, offset, f"{uri} lies outside the repository")
        self._require_dependency(path, uri, new_uri, offset)
        return new_uri

    def _new_place(self, file: str) -> str:
        """A generated file that is not committed will be written beside its source."""
        source = source_of(file, self._move.tree)
        if source and not self._move.tree.has(file):
            return _beside(self._move, file, source)
        return self._move.new_path(file)

    def _crosses(self, path: str, file: str) -> bool:
        return self.before.library_folder(path) != self.before.library_folder(file)

    def _spelled(self, path: str, uri: str, file: str, crossed_before: bool) -> str | None:
        """A URI in the style of the old one, unless that style cannot lead there.

        A relative URI into another `lib` would load a second copy of the library, with types of
        its own, so none is written where there was none.
        """
        own_lib = self.after.library_folder(path)
        lib = self.after.library_folder(file)
        if lib is None and own_lib is not None:
            return None
        may_be_relative = lib in (None, own_lib) or (crossed_before and own_lib is None)
        if lib is None or (is_relative(uri) and may_be_relative):
            if is_relative(uri) and beside(path, decoded(uri)) == file:
                return uri
            relative = _encoded(path_between(posixpath.dirname(path), file))
            if uri.startswith("./") and not is_outside(relative):
                return f"./{relative}"
            return relative
        package = self.after.packages.pubspec(posixpath.dirname(lib)).name
        inside = file.removeprefix(f"{lib}/")
        if package_uri(uri) == (package, inside):
            return uri
        return f"package:{package}/{_encoded(inside)}"

    def _require_dependency(self, path: str, uri: str, new_uri: str, offset: int) -> None:
        """A package that a file comes to need must be in its pubspec."""
        needed = package_uri(new_uri)
        if needed is None:
            return
        new_path = self._move.new_path(path)
        home = self.after.packages.home_of(new_path)
        if home is not None and _may_import(self.after, new_path, needed.package):
            return
        old = package_uri(uri)
        was_undeclared = not _may_import(self.before, path, needed.package)
        if old and old.package == needed.package and was_undeclared:
            return
        manifest = posixpath.join(home or "", "pubspec.yaml")
        cause = f"{new_path} would need {needed.package}; make it a dependency in {manifest}"
        raise refusal_at(self._move, path, offset, cause)


def _may_import(resolver: Resolver, path: str, package: str) -> bool:
    home = resolver.packages.home_of(path)
    if home is None:
        return False
    pubspec = resolver.packages.pubspec(home)
    if package == pubspec.name or package in pubspec.dependencies:
        return True
    return package in pubspec.dev_dependencies and resolver.library_folder(path) is None


def _encoded(path: str) -> str:
    return quote(path, safe="/+@,=!&()*;")


REWRITER: Rewriter = _rewrite

"""Rewriting a Godot project for a move: its scripts, scenes, resources, shaders and settings."""

import posixpath
import re
from collections.abc import Iterator

from archline.checker.files.paths import is_outside
from archline.checker.languages.api import Span
from archline.checker.languages.gdscript.lexers import SAVED_LEXER, SCRIPT_LEXER
from archline.checker.languages.gdscript.projects import PROJECT_FILE
from archline.checker.languages.gdscript.resolver import RES, Resolver
from archline.checker.refactor.moving.move import CannotMove, Caution, Edit, Move, Rewriter
from archline.checker.refactor.moving.rewriters.shared.reading import plain_files, refusal_at
from archline.checker.refactor.moving.rewriters.shared.relative_paths import (
    is_inside,
    path_between,
)

_SCENES = (".tscn", ".tres")
_SETTINGS = (PROJECT_FILE, "export_presets.cfg", "override.cfg", ".import", ".gdextension")
_SHADERS = (".gdshader", ".gdshaderinc")
_BINARY = (".scn", ".res")

# The `*` marks an autoload. After a `:` comes a language, or a resource inside the file.
_SAVED_PATH = re.compile(r'\*?(res://[^:"\\\n]*+)(?::[^"\n]*+)?')
_PATH_IN_CODE = re.compile(r"""res://[^:"'\\\n]*+""")
_COMPUTED_PART = re.compile(r"[%{]")
_PLUGIN_SCRIPT = re.compile(r'^script[ \t]*+=[ \t]*+"([^"\n]++)"', re.MULTILINE)
_INCLUDE = re.compile(r'^[ \t]*+#include[ \t]++"([^"\n]++)"', re.MULTILINE)


def _rewrite(move: Move) -> Iterator[Edit | Caution]:
    if not move.is_of_folder and posixpath.basename(move.source) == PROJECT_FILE:
        raise CannotMove(f"{move.source} makes its folder a project; move the folder instead")
    paths = _Paths(move)
    for path in plain_files(move):
        if path.endswith(".gd"):
            yield from paths.in_script(path)
        elif path.endswith(_SCENES):
            yield from paths.loaded_by(path)
            yield from paths.in_saved_strings(path)
        elif path.endswith(_SETTINGS):
            yield from paths.in_saved_strings(path)
        elif path.endswith(_SHADERS):
            yield from paths.matching(path, _INCLUDE)
        elif posixpath.basename(path) == "plugin.cfg":
            yield from paths.matching(path, _PLUGIN_SCRIPT)
        elif path.endswith(_BINARY):
            paths.require_none_in_binary(path)


class _Paths:
    def __init__(self, move: Move) -> None:
        self._move = move
        self._before = Resolver(move.before.codebase_of("gdscript"))
        self._after = Resolver(move.unedited.codebase_of("gdscript"))

    def loaded_by(self, path: str) -> Iterator[Edit]:
        for written in self._move.before.parsed(path).imports:
            if written.detail.is_path:
                is_at_run_time = written.detail.form == "load"
                yield from self._edit(path, written.span, written.name, is_at_run_time)

    def in_script(self, path: str) -> Iterator[Edit | Caution]:
        """Any other string stays, though it may well be loaded somewhere else."""
        yield from self.loaded_by(path)
        text = self._move.text(path)
        if RES not in text:
            return
        loaded = {written.span for written in self._move.before.parsed(path).imports}
        masked = SCRIPT_LEXER.mask(text)
        for literal in masked.strings.values():
            name = masked.at(literal.content)
            start = _COMPUTED_PART.split(name)[0]
            if literal.content in loaded or not name.startswith(RES):
                continue
            if not self._changes(path, start):
                continue
            line = masked.line_at(literal.span.start)
            if not self._move.tree.has(self._before.file_named(path, start) or ""):
                cause = f"it builds paths from {name}; write the new folder there first"
                raise CannotMove.at(path, line, cause)
            place = f"{self._move.new_path(path)}:{line}"
            yield Caution(f"{place}: a string still holds {name}, which can no longer be loaded")

    def in_saved_strings(self, path: str) -> Iterator[Edit]:
        """The editor writes a string that is a whole path only for a file that it refers to."""
        text = self._move.text(path)
        if RES not in text:
            return
        for literal in SAVED_LEXER.mask(text).strings.values():
            whole = _SAVED_PATH.fullmatch(text, *literal.content)
            if whole:
                yield from self._edit(path, Span(*whole.span(1)), whole[1])
            elif text.endswith(("script/source = ", "code = "), 0, literal.span.start):
                for found in _PATH_IN_CODE.finditer(text, *literal.content):
                    if self._changes(path, found[0]):
                        cause = f"its built-in code names {found[0]}; save that as a file first"
                        raise refusal_at(self._move, path, found.start(), cause)

    def matching(self, path: str, pattern: re.Pattern[str]) -> Iterator[Edit]:
        for found in pattern.finditer(self._move.text(path)):
            yield from self._edit(path, Span(*found.span(1)), found[1])

    def require_none_in_binary(self, path: str) -> None:
        for found in re.finditer(rb"res://[^\0-\x1f:]*+", self._move.tree.read(path)):
            name = found[0].decode(errors="replace")
            if self._changes(path, name):
                raise CannotMove(f"{path} is binary and refers to {name}; save it as text first")

    def _changes(self, path: str, name: str, is_at_run_time: bool = False) -> bool:
        """Whether a path in a file would no longer name what it does."""
        move = self._move
        file = self._before.file_named(path, name, is_at_run_time)
        if file is None or not (move.moves(path) or move.moves(file)):
            return False
        named_after = self._after.file_named(move.new_path(path), name, is_at_run_time)
        return named_after != move.new_path(file)

    def _edit(self, path: str, span: Span, name: str, is_at_run_time: bool = False) -> list[Edit]:
        if not self._changes(path, name, is_at_run_time):
            return []
        move = self._move
        file = move.new_path(self._before.file_named(path, name, is_at_run_time) or "")
        root = self._after.projects.root_of(move.new_path(path))
        if is_outside(file) or not is_inside(file, root):
            raise refusal_at(move, path, span.start, f"{file} would not be in its Godot project")
        if not set(file).isdisjoint("\"'\\:"):
            raise refusal_at(move, path, span.start, f"a path in Godot cannot be {file}")
        folder = posixpath.dirname(move.new_path(path))
        if name.startswith(RES) or is_at_run_time:
            folder = root
        new_name = path_between(folder, file)
        if name.startswith(RES):
            new_name = RES + new_name
        elif name.startswith("./") and not is_outside(new_name):
            new_name = f"./{new_name}"
        if name.endswith("/"):
            new_name += "/"
        _, colons, inner_resource = name.partition("::")
        return [Edit(path, span, new_name + colons + inner_resource)]


REWRITER: Rewriter = _rewrite

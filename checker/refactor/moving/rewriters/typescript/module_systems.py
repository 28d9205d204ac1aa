"""A file's suffix, or else its package's `type`, tells Node if it is an ES module or CommonJS."""

import re
from collections.abc import Iterator

from archline.checker.languages.typescript.forms import Written
from archline.checker.refactor.moving.move import CannotMove, Caution, Move
from archline.checker.refactor.moving.rewriters.typescript.layout import Layout

_PLAIN_SUFFIXES = (".js", ".mjs", ".cjs")
_EXPORT_OF_COMMONJS = re.compile(r"\bmodule\.exports\b|(?m:^(?:exports\.\w++|export)\s*+=)")
_MODULE_SYNTAX = re.compile(r"""(?m)^[ \t]*+(?:import|export)(?:\s++[\w$]|\s*+[{*"'])""")


def becomes_module(move: Move, before: Layout, after: Layout, path: str) -> bool:
    """Whether Node's rules for ES modules come to hold for a file."""
    if not move.moves(path) or before.is_module(path):
        return False
    new_path = move.new_path(path)
    is_run_by_node = new_path.endswith(_PLAIN_SUFFIXES) or after.compiles_for_node(new_path)
    return is_run_by_node and after.is_module(new_path)


def keep_module_systems(move: Move, before: Layout, after: Layout) -> Iterator[Caution]:
    new_modules = set()
    for path in filter(move.moves, move.files_in("typescript")):
        if becomes_module(move, before, after, path):
            _refuse_commonjs(move, path)
            new_modules.add(path)
        else:
            yield from _keep_module(move, before, after, path)
    if new_modules:
        for path in move.files_in("typescript"):
            _refuse_requires(move, before, after, path, new_modules)


def _refuse_commonjs(move: Move, path: str) -> None:
    new_path = move.new_path(path)
    is_plain = new_path.endswith(_PLAIN_SUFFIXES)
    has_require = any(each.detail == "require" for each in move.before.parsed(path).imports)
    if (is_plain and has_require) or _EXPORT_OF_COMMONJS.search(move.text(path)):
        suffix = ".cjs" if is_plain else ".cts"
        cause = f"it is CommonJS, and {new_path} would be an ES module; name it `{suffix}`"
        raise CannotMove.at(path, 1, cause)


def _keep_module(move: Move, before: Layout, after: Layout, path: str) -> Iterator[Caution]:
    """Without a `type`, bundlers and newer versions of Node go by a file's syntax."""
    new_path = move.new_path(path)
    if not new_path.endswith(_PLAIN_SUFFIXES) or after.is_module(new_path):
        return
    if path.endswith(".cjs") or not _MODULE_SYNTAX.search(move.text(path)):
        return
    was_module = before.is_module(path)
    if new_path.endswith(".cjs") or (was_module and after.type_of_package(new_path) == "commonjs"):
        cause = f"it is an ES module, and {new_path} would be CommonJS; name it `.mjs`"
        raise CannotMove.at(path, 1, cause)
    if was_module:
        yield Caution(f"{new_path} is an ES module, but no suffix or `type` tells Node so now")


def _refuse_requires(
    move: Move, before: Layout, after: Layout, path: str, new_modules: set[str]
) -> None:
    for written in move.before.parsed(path).imports:
        for target in before.resolve(path, written):
            if target.name in new_modules and _is_required(move, after, path, written):
                cause = f"it requires {move.new_path(target.name)}, which would be an ES module"
                raise CannotMove.at(path, written.line, cause)


def _is_required(move: Move, after: Layout, path: str, written: Written) -> bool:
    """For CommonJS, the compiler makes a `require` of each `import` that is no call."""
    if written.detail != "import" or written.type_only:
        return written.detail == "require"
    new_path = move.new_path(path)
    if after.is_module(new_path) or not after.compiles_for_node(new_path):
        return False
    return not move.text(path)[: written.span.start - 1].rstrip().endswith("(")

"""TypeScript and JavaScript. Manifests come first, as they decide where an aliased name leads."""

from collections.abc import Iterator
from contextlib import suppress

from archline.canonical.base.errors import LimitExceeded
from archline.checker.languages.api import without_bad_bytes
from archline.checker.languages.typescript.forms import GLOB, Written
from archline.checker.refactor.moving.move import Caution, Change, Edit, Move, Rewriter
from archline.checker.refactor.moving.rewriters.shared.manifests import scanner_with
from archline.checker.refactor.moving.rewriters.shared.reading import plain_files
from archline.checker.refactor.moving.rewriters.typescript.assets import asset_edits
from archline.checker.refactor.moving.rewriters.typescript.bundlers import alias_edits
from archline.checker.refactor.moving.rewriters.typescript.cautions import cautions
from archline.checker.refactor.moving.rewriters.typescript.computed import ComputedNames
from archline.checker.refactor.moving.rewriters.typescript.hazards import refuse_hazards
from archline.checker.refactor.moving.rewriters.typescript.layout import Layout
from archline.checker.refactor.moving.rewriters.typescript.manifests import Manifests
from archline.checker.refactor.moving.rewriters.typescript.module_systems import keep_module_systems
from archline.checker.refactor.moving.rewriters.typescript.other_names import COMPUTED, other_names
from archline.checker.refactor.moving.rewriters.typescript.pages import (
    PAGE_SUFFIXES,
    imports_of_page,
)
from archline.checker.refactor.moving.rewriters.typescript.spellings import Spellings
from archline.checker.refactor.moving.rewriters.typescript.urls import keep_url


def rewrite(move: Move) -> Iterator[Change]:
    before = Layout(move.before)
    manifest_edits = [*Manifests(move, before).edits(), *alias_edits(move)]
    after = Layout(scanner_with(move, manifest_edits))
    refuse_hazards(move, before, after)
    yield from keep_module_systems(move, before, after)
    yield from manifest_edits
    yield from asset_edits(move)
    yield from cautions(move, before, after)

    spellings = Spellings(move, before, after)
    computed = ComputedNames(move, before, after)
    for path in move.files_in("typescript"):
        for written in _names_in(move, path):
            if written.detail == [COMPUTED]:
                yield from _respelled(move, path, written, computed.new_start(path, written))
                yield from computed.cautions(path, written)
            else:
                yield from _respelled(move, path, written, spellings.new_name(path, written))
    for path, written in _names_in_pages(move, before):
        yield from _respelled(move, path, written, spellings.new_name(path, written))


def _names_in(move: Move, path: str) -> list[Written]:
    kind = move.before.sources.kind_of(path)
    assert kind, "it is a source file"
    text = without_bad_bytes(move.text(path))
    names = list(move.before.parsed(path).imports)
    with suppress(LimitExceeded):  # `obstacles` has seen that such a file does not matter
        names += other_names(text, kind.suffix)
    return names


def _names_in_pages(move: Move, before: Layout) -> Iterator[tuple[str, Written]]:
    """Only those that lead to a file, as a template is not served from where it lies."""
    for path in plain_files(move):
        if not path.endswith(PAGE_SUFFIXES):
            continue
        for written in imports_of_page(path, without_bad_bytes(move.text(path))):
            if any(target.kind == "file" for target in before.resolve(path, written)):
                yield path, written


def _respelled(move: Move, path: str, written: Written, name: str) -> Iterator[Change]:
    if name == written.name:
        return
    if written.detail not in ("require", "reference"):
        keep_url(move, path, written.span, name)
    yield Edit(path, written.span, _escaped(name, move.text(path), written))
    if written.detail[0] == GLOB:
        yield Caution(f"the glob in {move.new_path(path)} gives its modules other keys now")


def _escaped(name: str, text: str, written: Written) -> str:
    """A name as it is written between the import's quotes."""
    quote = text[written.span.start - 1]
    name = name.replace("\\", "\\\\")
    if quote == "`":
        name = name.replace("${", "\\${")
    if quote in "\"'`":
        return name.replace(quote, f"\\{quote}")
    return name


REWRITER: Rewriter = rewrite

"""The paths in tsconfigs, package.json files and other manifests."""

import json
import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.canonical.base.errors import JsonPath
from archline.canonical.base.line_ends import cr_to_lf
from archline.canonical.base.wording import quote
from archline.canonical.jsontext.spans import spans_of
from archline.checker.files.paths import joined
from archline.checker.languages.api import Span
from archline.checker.languages.typescript.members import PNPM_WORKSPACE
from archline.checker.refactor.moving.move import Edit, Move
from archline.checker.refactor.moving.rewriters.shared.reading import plain_files, refusal_at
from archline.checker.refactor.moving.rewriters.shared.relative_paths import (
    folders_of,
    followed,
    followed_pattern,
    is_dotted,
    is_inside,
    spelled_like,
)
from archline.checker.refactor.moving.rewriters.typescript.endings import new_places, split_suffix
from archline.checker.refactor.moving.rewriters.typescript.layout import Layout
from archline.checker.refactor.moving.rewriters.typescript.urls import keep_url

_TSCONFIG = re.compile(r"[tj]sconfig(?:[.-].+)?\.json")
_FOLDER_OPTIONS = "baseUrl rootDir rootDirs typeRoots outDir declarationDir tsBuildInfoFile".split()
_ENTRIES = "main module types typings source browser bin exports imports".split()
_DEPENDENCIES = "dependencies devDependencies optionalDependencies peerDependencies".split()
_LOCAL_DEPENDENCY = re.compile(r"(?:file|link|portal):|(?:workspace:)?(?=\.\.?/)")
_PNPM_MEMBERS = re.compile(r"(?m)^packages:.*+(?>\n(?!\w).*+)*+")
_PNPM_MEMBER = re.compile(r"""(?m)^[ \t]*+-[ \t]++["']?!?(?P<path>[^\s"'#]++)""")


class _Value(NamedTuple):
    """A string in a manifest."""

    manifest: str
    keys: JsonPath
    span: Span  # without the quotes
    text: str


class Manifests:
    def __init__(self, move: Move, layout: Layout) -> None:
        self._move = move
        self._layout = layout

    def edits(self) -> Iterator[Edit]:
        for path in plain_files(self._move):
            name = posixpath.basename(path)
            if name == PNPM_WORKSPACE:
                yield from self._pnpm_edits(path)
                continue
            if name == "package.json":
                new_text = self._in_package_json
            elif name in ("deno.json", "deno.jsonc", "import_map.json"):
                new_text = self._in_deno_config
            elif _TSCONFIG.fullmatch(name):
                new_text = self._in_tsconfig
            else:
                continue
            for value in self._values(path):
                text = new_text(value)
                if text != value.text:
                    yield Edit(path, value.span, json.dumps(text, ensure_ascii=False)[1:-1])

    def _values(self, path: str) -> Iterator[_Value]:
        if not self._layout.files.manifest(path):
            return  # it is empty, or cannot be read
        text = cr_to_lf(self._move.text(path))
        for keys, span in spans_of(text).items():
            if text[span.start] == '"':
                inside = Span(span.start + 1, span.end - 1)
                yield _Value(path, keys, inside, json.loads(span.of(text), strict=False))

    def _pnpm_edits(self, path: str) -> Iterator[Edit]:
        folder, new_folder = folders_of(self._move, path)
        members = _PNPM_MEMBERS.search(self._move.text(path))
        if members is None:
            return
        for member in _PNPM_MEMBER.finditer(members.string, *members.span()):
            text = followed_pattern(self._move, member["path"], folder, new_folder)
            if text != member["path"]:
                yield Edit(path, Span(*member.span("path")), text)

    def _in_tsconfig(self, value: _Value) -> str:
        if value.text.startswith("${"):
            return value.text
        match value.keys:
            case ("compilerOptions", "paths", _, _):
                bases = self._layout.tsconfigs.at(value.manifest).places("baseUrl")
                if bases:
                    return self._module(value.text, bases[0], self._move.new_path(bases[0]))
                return self._module(value.text, *folders_of(self._move, value.manifest))
            case ("compilerOptions", option, *_) if option in _FOLDER_OPTIONS:
                return self._pattern(value)
            case ("compilerOptions", "types", _) | ("extends", *_) if is_dotted(value.text):
                return self._module(value.text, *folders_of(self._move, value.manifest))
            case ("files" | "include" | "exclude", _) | ("references", _, "path"):
                return self._pattern(value)
        return value.text

    def _in_deno_config(self, value: _Value) -> str:
        if value.keys[0] in ("imports", "exports", "workspace") and is_dotted(value.text):
            return self._pattern(value)
        return value.text

    def _in_package_json(self, value: _Value) -> str:
        field = value.keys[0]
        if field in ("workspaces", "files"):
            return self._pattern(value)
        if field in _DEPENDENCIES:
            protocol = _LOCAL_DEPENDENCY.match(value.text)
            if protocol:
                path = value.text[protocol.end() :]
                folder, new_folder = folders_of(self._move, value.manifest)
                return protocol[0] + followed(self._move, path, folder, new_folder)
        if field in _ENTRIES and (field != "imports" or is_dotted(value.text)):
            return self._entry(value)
        return value.text

    def _entry(self, value: _Value) -> str:
        folder, new_folder = folders_of(self._move, value.manifest)
        text = self._built_entry(value) or self._module(value.text, folder, new_folder)
        if text != value.text and not is_inside(joined(new_folder, text), new_folder):
            cause = f"the entry {quote(value.text)} would lie outside its package"
            raise refusal_at(self._move, value.manifest, value.span.start, cause)
        if text != value.text and value.keys[0] in ("exports", "imports"):
            keep_url(self._move, value.manifest, value.span, text)
        return text

    def _built_entry(self, value: _Value) -> str | None:
        """A file under `outDir` is written elsewhere once its source has moved."""
        folder, new_folder = folders_of(self._move, value.manifest)
        built = joined(folder, value.text)
        source = self._layout.packages.entry(folder, [value.text], typed=False)
        if source in (None, built) or not self._move.moves(source) or folder != new_folder:
            return None
        stem, suffix = split_suffix(built)
        for config in self._layout.tsconfigs.in_folder(folder):
            for output in config.places("outDir") + config.places("declarationDir"):
                tail = stem.removeprefix(output)
                old_stem, _ = split_suffix(source)
                if not is_inside(built, output) or not old_stem.endswith(tail):
                    continue
                root = self._move.new_path(old_stem.removesuffix(tail))
                new_stem, _ = split_suffix(self._move.new_path(source))
                if not is_inside(new_stem, root):
                    cause = f"{quote(value.text)} is built from {source}, which would leave {root}"
                    raise refusal_at(self._move, value.manifest, value.span.start, cause)
                place = joined(output, new_stem.removeprefix(root).lstrip("/") + suffix)
                return spelled_like(value.text, folder, place)
        return None

    def _pattern(self, value: _Value) -> str:
        negation = "!" if value.text.startswith("!") else ""
        folder, new_folder = folders_of(self._move, value.manifest)
        pattern = value.text.removeprefix(negation)
        return negation + followed_pattern(self._move, pattern, folder, new_folder)

    def _module(self, written: str, folder: str, new_folder: str) -> str:
        """A path that may imply its file's suffix, or an index."""
        place = joined(folder, written)
        files = self._layout.files
        file = files.file(place, typed=False) or files.index(place, typed=False)
        if file == self._move.source:
            [new_place, *_] = new_places(place, file, self._move.destination)
            return spelled_like(written, new_folder, new_place)
        return followed_pattern(self._move, written, folder, new_folder)

"""A tree's files as text and as tables. One that cannot be read is noted, and holds nothing."""

import posixpath
import re
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from typing import Any

from archline.canonical.base.cached import cached_property
from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import text_to_lf
from archline.canonical.jsontext.parsed import ParsedJson
from archline.checker.files.globs import covered, is_glob
from archline.checker.files.paths import folders_above, joined, starting_with
from archline.checker.languages.support.manifests import Table, as_table, parse_toml
from archline.checker.project.project import Project
from archline.checker.tooling.steps import Unseen

_LARGEST = 1024 * 1024  # anything larger is data or a program, and no script
_FOREIGN_ZONES = ("vendor", "generated", "test")


class Files:
    def __init__(self, project: Project) -> None:
        self._zones = project.scanner.zones
        self.tree = project.tree
        self.unreadable: dict[str, Unseen] = {}
        self.followed_tasks: set[tuple[str, str]] = set()  # each is a program and a task's name
        self._named: dict[str, list[str]] = {}
        self._texts: dict[str, str] = {}
        self._tables: dict[str, Table] = {}

    def text(self, path: str) -> str:
        if path not in self._texts:
            self._texts[path] = self._read(path)
        return self._texts[path]

    def _read(self, path: str) -> str:
        try:
            data = self.tree.read(path)
            if len(data) > _LARGEST:
                self.note_unreadable(path, cause="over 1 MiB")
                return ""
            return text_to_lf(decode(data, "replace"))
        except (OSError, InvalidInput):
            self.note_unreadable(path)
            return ""

    def table(self, path: str) -> Table:
        """What a file of TOML, JSON or YAML holds."""
        if path not in self._tables:
            self._tables[path] = {}
            try:
                self._tables[path] = as_table(_parser_for(path)(self.text(path)))
            except RecursionError:
                self.note_unreadable(path, self.text(path), cause="nested too deeply")
            except (ValueError, OverflowError):
                self.note_unreadable(path, self.text(path))
        return self._tables[path]

    def note_unreadable(self, path: str, text: str = "", *, cause: str = "unreadable") -> None:
        self.unreadable[path] = Unseen(path, f"{path} ({cause})", text, may_run_anything=True)

    def nearest(self, folder: str, *names: str) -> str | None:
        """The file with one of the names that is in the folder, or else closest above it."""
        for above in folders_above(joined(folder, "file")):
            for name in names:
                if self.tree.has(joined(above, name)):
                    return joined(above, name)
        return None

    def has_folder(self, folder: str) -> bool:
        return len(starting_with(self.tree.paths, f"{folder}/")) > 0

    def inside(self, folder: str) -> list[str]:
        paths = self.tree.paths
        return [paths[position] for position in starting_with(paths, f"{folder}/")]

    def included_by(self, pattern: str) -> list[str]:
        """The files that an `include` names. Unlike a ref, it cannot name a folder."""
        if is_glob(pattern):
            return list(covered(pattern, self.tree.paths))
        if self.tree.has(pattern):
            return [pattern]
        return []

    def named(self, glob: str) -> list[str]:
        """The repository's own files of that name. Fixtures and vendored files are not."""
        if glob not in self._named:  # a file's zone is slow to work out
            self._named[glob] = list(self._find_named(glob))
        return self._named[glob]

    def _find_named(self, glob: str) -> Iterator[str]:
        names = [glob]
        if "*" in glob:
            piece = max(glob.split("*"), key=len)
            names = [name for name in self._by_name if piece in name and fnmatchcase(name, glob)]
        for name in names:
            for path in self._by_name.get(name, ()):
                if "/" not in path or self._zones.of(path) not in _FOREIGN_ZONES:
                    yield path

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        paths: dict[str, list[str]] = {}
        for path in self.tree.paths:
            paths.setdefault(posixpath.basename(path), []).append(path)
        return paths


def strings_in(value: object) -> list[str]:
    """A string, or those in lists within lists. A list that an alias repeats is read once."""
    strings = []
    seen = set()
    ahead = [value]
    size = 0
    while ahead and size <= _LARGEST:  # only aliases can come to more than their file
        item = ahead.pop()
        if isinstance(item, str):
            strings.append(item)
            size += len(item)
        elif isinstance(item, list) and id(item) not in seen:
            seen.add(id(item))
            ahead += reversed(item)
    return strings


def is_true(value: object) -> bool:
    return isinstance(value, str | bool) and _plain(value) in ("true", "yes", "on")


def is_never(condition: object) -> bool:
    """Whether a condition is `false`, or that and anything else."""
    if not isinstance(condition, str | bool):
        return False
    text = _plain(condition)
    return "||" not in text and any(part in ("false", "0", "!true") for part in text.split("&&"))


def _plain(value: str | bool) -> str:
    return re.sub(r"[\s${}]", "", str(value)).lower()


def _parser_for(path: str) -> Callable[[str], object]:
    if path.endswith(".toml"):
        return lambda text: parse_toml(text.encode())
    if path.endswith(".json"):
        return lambda text: ParsedJson(text.encode(), comments=True).value
    return _parse_yaml


@lru_cache(maxsize=256)  # the trees before and after a change have most files in common
def _parse_yaml(text: str) -> object:
    """The last document. GitLab allows a header before it."""
    import yaml  # type: ignore[import-untyped]  # slow to import

    try:
        documents = [each for each in yaml.load_all(text, _yaml_loader()) if each]
    except yaml.YAMLError as error:
        raise InvalidInput(str(error)) from None
    if not documents:
        return None
    return documents[-1]


@cache
def _yaml_loader() -> Any:
    """One for which every scalar is a string, so that the key `on` is not `True`."""
    import yaml

    class Loader(yaml.SafeLoader):  # type: ignore[misc]
        yaml_implicit_resolvers: dict[str, object] = {}
        yaml_constructors: dict[str, object] = {}

        def flatten_mapping(self, node: Any) -> None:
            # Merges of merges repeat keys, which would multiply at each level.
            super().flatten_mapping(node)
            node.value = list({id(key): (key, value) for key, value in node.value}.values())

    def without_tag(loader: Any, node: Any) -> object:
        if isinstance(node, yaml.SequenceNode):
            return {node.tag: loader.construct_sequence(node)}  # as GitLab's `!reference`
        return None

    Loader.add_implicit_resolver("tag:yaml.org,2002:merge", re.compile("<<$"), ["<"])
    for kind in ("str", "seq", "map"):
        tag = f"tag:yaml.org,2002:{kind}"
        Loader.add_constructor(tag, yaml.SafeLoader.yaml_constructors[tag])
    Loader.add_constructor(None, without_tag)
    return Loader

"""Reading `deps.edn`, `bb.edn`, `shadow-cljs.edn`, `project.clj` and `build.boot`."""

from itertools import pairwise

from archline.checker.languages.clojure.reader import LEXER, Form, Reader
from archline.checker.languages.support.lexed_manifests import manifest_text, masked_if_sound

MANIFEST_NAMES = ("deps.edn", "bb.edn", "shadow-cljs.edn", "project.clj", "build.boot")

_FOLDER_KEYS = frozenset(
    """:paths :extra-paths :replace-paths :source-paths :java-source-paths :test-paths
    :local/root""".split()
)
_DEPENDENCY_MAPS = (":deps", ":extra-deps", ":replace-deps")


class Manifest:
    """What it says for all its aliases and profiles together."""

    def __init__(self, data: bytes = b"") -> None:
        self.name = ""  # of the artifact that Leiningen makes
        self.folders: list[str] = []  # of its own sources and of local libraries
        self.artifacts: list[str] = []  # that it depends on by version
        self._reader = Reader(masked_if_sound(LEXER, manifest_text(data)))
        waiting = list(self._reader.forms_from(0))
        while waiting:
            items = self._reader.items(waiting.pop())
            for key, value in pairwise(items):
                self._read_pair(self._reader.word(key), value)
            waiting += items

    def _read_pair(self, key: str, value: Form) -> None:
        reader = self._reader
        if key == "defproject":
            self.name = _in_full(reader.word(value))
        elif key in _FOLDER_KEYS:
            for folder in [value, *reader.items(value)]:
                if folder.kind == "string":
                    self.folders.append(reader.masked.at(reader.content(folder)))
        elif key in _DEPENDENCY_MAPS and value.kind.endswith("{"):
            items = reader.items(value)
            for library, place in zip(items[::2], items[1::2], strict=False):
                if ":local/root" not in map(reader.word, reader.items(place)):
                    self.artifacts.append(_in_full(reader.word(library)))
        elif key == ":dependencies":
            for dependency in reader.items(value):
                for library in reader.items(dependency)[:1]:
                    self.artifacts.append(_in_full(reader.word(library)))


def _in_full(artifact: str) -> str:
    """`ring` is short for `ring/ring`."""
    if "/" in artifact or not artifact:
        return artifact
    return f"{artifact}/{artifact}"

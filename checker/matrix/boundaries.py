"""`architectureRules.layerBoundaries`: layers by path, in a file that other tools share."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from archline.canonical.base.cached import cached_property
from archline.canonical.base.errors import InvalidInput, JsonPath
from archline.canonical.base.schema import ListOf, Mismatch, Shape, Table
from archline.canonical.base.wording import did_you_mean, quote
from archline.canonical.jsontext.parsed import ParsedJson
from archline.checker.files.paths import is_outside, joined
from archline.checker.matrix import BOUNDARIES_FILE
from archline.checker.matrix.model import InvalidMatrix
from archline.checker.matrix.reader import require_shape
from archline.checker.model.place import Place

_RULES_KEY = "architectureRules"
_LAYERS_KEY = "layerBoundaries"


class PathLayer:
    def __init__(self, parsed: ParsedJson, position: int, values: dict[str, Any]) -> None:
        self._parsed = parsed
        self._path = (_RULES_KEY, _LAYERS_KEY, position)
        self.name: str = values["layer"]
        self.globs: Sequence[str] = values["paths"]
        self.cannot_import_from: Sequence[str] = values.get("cannotImportFrom", ())

    @cached_property
    def place(self) -> Place:
        return Place(BOUNDARIES_FILE, self._parsed.line_of(self._path))

    @cached_property
    def globs_place(self) -> Place:
        return Place(BOUNDARIES_FILE, self._parsed.line_of((*self._path, "paths")))


class Boundaries:
    """Read from the file's bytes. Raises `InvalidMatrix`."""

    def __init__(self, data: bytes) -> None:
        try:
            parsed = ParsedJson(data, comments=True)
        except InvalidInput as error:
            raise InvalidMatrix([error]) from None
        rules: Any = None
        if isinstance(parsed.value, dict):
            rules = parsed.value.get(_RULES_KEY)
        require_shape(_SHAPE, rules, parsed.line_of, (_RULES_KEY,))
        self.excluded: Sequence[str] = rules.get("excludePatterns", ())
        self.layers: list[PathLayer] = []
        for position, values in enumerate(rules[_LAYERS_KEY]):
            self.layers.append(PathLayer(parsed, position, values))

    def globs_by_path(self) -> Iterator[tuple[JsonPath, str]]:
        """Each glob, with its place in the file."""
        for position, glob in enumerate(self.excluded):
            yield (_RULES_KEY, "excludePatterns", position), glob
        for number, layer in enumerate(self.layers):
            for position, glob in enumerate(layer.globs):
                yield (_RULES_KEY, _LAYERS_KEY, number, "paths", position), glob

    def as_rules(self) -> list[dict[str, Any]]:
        """The same as the rules of a matrix. Each is named after its layer."""
        selectors: dict[str, list[dict[str, Any]]] = {layer.name: [] for layer in self.layers}
        earlier: list[dict[str, Any]] = []  # a file is in the first layer that matches it
        own = []
        for layer in self.layers:
            paths = [{"path": glob} for glob in map(_as_glob_of_selector, layer.globs) if glob]
            own.append([{**path, "not": earlier} if earlier else path for path in paths])
            selectors[layer.name] += own[-1]
            earlier = earlier + paths
        rules: dict[str, dict[str, Any]] = {}
        for layer, sources in zip(self.layers, own, strict=True):
            denied = [each for name in layer.cannot_import_from for each in selectors[name]]
            if layer.name in layer.cannot_import_from:  # with a regex, no part is spared itself
                sources = [{**each, "regex": "."} for each in sources]
            name = layer.name or "_"
            while name in rules:
                name += "_"
            if sources and denied:
                rules[name] = {"id": name, "source": sources, "deny": denied}
        return list(rules.values())

    def forbidden(self, named_as_in: "Boundaries | None" = None) -> set[tuple[str, str]]:
        """Each layer's name, with the name of each that it may not import from.

        A renamed layer goes by the name of the one with the same paths in `named_as_in`.
        """
        names = {layer.name: layer.name for layer in self.layers}
        if named_as_in is not None:
            by_globs = {frozenset(layer.globs): layer.name for layer in named_as_in.layers}
            for layer in self.layers:
                names[layer.name] = by_globs.get(frozenset(layer.globs), layer.name)
        pairs = set()
        for layer in self.layers:
            for other in layer.cannot_import_from:
                pairs.add((names[layer.name], names[other]))
        return pairs


def _as_glob_of_selector(glob: str) -> str:
    """Braces capture nothing here. It is "" for a glob that leads out of the repository."""
    pattern = joined("", glob)
    if is_outside(pattern):
        return ""
    return re.sub(r"[{}\\]", "?", pattern) or "."


class _Names(Shape):
    """A list of non-empty strings."""

    def __init__(self, expected: str, fewest: int = 0) -> None:
        super().__init__(expected=expected)
        self._fewest = fewest

    def accepts(self, value: Any) -> bool:
        if not isinstance(value, list) or len(value) < self._fewest:
            return False
        return all(isinstance(item, str) and item for item in value)


class _TableWith(Table):
    """A table that is not looked into unless `key` holds a value of the type `holding`.

    Other tools share the file, so keys that archline does not know are theirs.
    """

    def __init__(self, key: str, holding: type, fields: dict[str, Shape], **options: Any) -> None:
        super().__init__(fields, keeps_other_keys=True, **options)
        self._key = key
        self._holding = holding

    def accepts(self, value: Any) -> bool:
        return isinstance(value, dict) and isinstance(value.get(self._key), self._holding)


class _NoMisspeltKey(Shape):
    """A layer's key that starts like `cannotImportFrom` is taken for a slip."""

    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        known = list(_LAYER_FIELDS)
        for key in value:
            if key not in known and key.lower().startswith("can"):
                yield Mismatch((*path, key), f"is not a known key; {did_you_mean(key, known)}")


class _NamesOnlyLayers(Shape):
    def inner_mismatches(self, value: Any, path: JsonPath) -> Iterator[Mismatch]:
        layers = value[_LAYERS_KEY]
        names = [str(layer.get("layer")) for layer in layers if isinstance(layer, dict)]
        for position, layer in enumerate(layers):
            if not _LAYER.accepts(layer) or not _LAYER_NAMES.accepts(layer.get("cannotImportFrom")):
                continue
            for name in layer["cannotImportFrom"]:
                if name not in names:
                    cause = f"names {quote(name)}, which is no layer; {did_you_mean(name, names)}"
                    yield Mismatch((*path, _LAYERS_KEY, position, "cannotImportFrom"), cause)


_LAYER_NAMES = _Names("a list of layer names")
_LAYER_FIELDS = {
    "layer": Shape(),
    "paths": _Names("a list of one or more path globs", fewest=1),
    "cannotImportFrom": _LAYER_NAMES,
}
_LAYER = _TableWith(
    "layer",
    str,
    _LAYER_FIELDS,
    expected='an object with a name in "layer"',
    required=["paths"],
    conditions=[_NoMisspeltKey()],
)
_SHAPE = _TableWith(
    _LAYERS_KEY,
    list,
    {"excludePatterns": _Names("a list of path globs"), _LAYERS_KEY: ListOf(_LAYER)},
    expected=f'an object, with a list in "{_LAYERS_KEY}"',
    conditions=[_NamesOnlyLayers()],
)

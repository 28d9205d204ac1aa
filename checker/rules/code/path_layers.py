"""`architectureRules.layerBoundaries`: layers by path, enforced with no diagram at all."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput, JsonPath
from archline.canonical.base.wording import did_you_mean, field_name, quote
from archline.canonical.jsontext.exact import parse_commented_json
from archline.canonical.jsontext.locate import TextLines
from archline.checker.files.globs import any_covers, covered
from archline.checker.files.paths import joined
from archline.checker.languages.scanner import Import
from archline.checker.matrix.reader import InvalidMatrix
from archline.checker.model.findings import Finding
from archline.checker.model.place import Place
from archline.checker.project.project import BOUNDARIES_FILE, Project
from archline.checker.project.reconciliation import statements
from archline.checker.rules.code.coverage import scan_faults
from archline.checker.rules.code.imports import LAYER_VIOLATION, import_evidence
from archline.checker.rules.form import faults as form
from archline.checker.rules.matrix.unmatched import UNMATCHED

_RULES = ("architectureRules",)
_LAYERS = (*_RULES, "layerBoundaries")
_LAYER_KEYS = ("layer", "paths", "cannotImportFrom")

_PlaceOf = Callable[[JsonPath], Place]


def check(project: Project, before: Project | None) -> list[Finding]:
    try:
        exact = parse_commented_json(decode(project.read(BOUNDARIES_FILE)))
    except InvalidInput as error:
        return form.invalid_matrix(BOUNDARIES_FILE, InvalidMatrix([error]))
    line_of = TextLines(exact.text).line_of
    rules = exact.value.get(_RULES[0]) if isinstance(exact.value, dict) else None
    faults = [
        InvalidInput(f"{field_name(path)} {cause}", line_of(path), path=path)
        for path, cause in _faults(rules)
    ]
    if faults:
        return form.invalid_matrix(BOUNDARIES_FILE, InvalidMatrix(faults))
    place_of = cache(lambda path: Place(BOUNDARIES_FILE, line_of(path)))
    return [
        *_unmatched(project, before, rules or {}, place_of),
        *_judge(project, rules or {}, place_of),
    ]


def _unmatched(
    project: Project, before: Project | None, rules: dict[str, Any], place_of: _PlaceOf
) -> Iterator[Finding]:
    for position, layer in enumerate(rules["layerBoundaries"]):
        for pattern in layer["paths"]:
            if any(covered(joined("", pattern), project.tree.paths)):
                continue
            subject = f"{quote(pattern)} in paths of layer {layer['layer']}"
            evidence = {"layer": layer["layer"], "pattern": pattern}
            place, help = (
                place_of((*_LAYERS, position, "paths")),
                "correct the pattern, or remove it",
            )
            if before and any(covered(joined("", pattern), before.tree.paths)):
                message = f"this change leaves {subject} matching no file, which switches it off"
                yield UNMATCHED.at(place, message, evidence, help)._replace(severity="error")
            else:
                yield UNMATCHED.at(place, f"{subject} matches no file", evidence, help)


def weakenings(before: Project, now: Project) -> Iterator[tuple[Place, str]]:
    """The ways in which the boundaries permit more than they did."""
    old, new = _sound_rules(before), _sound_rules(now)
    if old is None or new is None:
        return
    place = Place(BOUNDARIES_FILE, 1)
    for start, end in sorted(_forbidden(old) - _forbidden(new)):
        yield place, f"lets layer {start} import from layer {end}"
    wider = set(new.get("excludePatterns", ())).difference(old.get("excludePatterns", ()))
    for pattern in sorted(wider) if old else ():
        yield place, f"widens excludePatterns with {quote(pattern)}"


def _sound_rules(project: Project) -> dict[str, Any] | None:
    if not project.has_boundaries:
        return {}
    try:
        rules = parse_commented_json(decode(project.read(BOUNDARIES_FILE))).value[_RULES[0]]
    except (InvalidInput, KeyError, TypeError):
        return None
    return None if any(_faults(rules)) else dict(rules)


def _forbidden(rules: dict[str, Any]) -> set[tuple[str, str]]:
    layers = rules.get("layerBoundaries", ())
    return {(layer["layer"], end) for layer in layers for end in layer.get("cannotImportFrom", ())}


def _judge(project: Project, rules: dict[str, Any], place_of: _PlaceOf) -> Iterator[Finding]:
    layers, scanner = rules.get("layerBoundaries", []), project.scanner
    layer_of: dict[str, int] = {}
    for position, layer in enumerate(layers):
        for pattern in layer["paths"]:
            paths = list(covered(joined("", pattern), project.tree.paths))
            layer_of = dict.fromkeys(paths, position) | layer_of  # the first layer wins
    excluded = [joined("", pattern) for pattern in rules.get("excludePatterns", [])]
    scan = scanner.scan(
        path
        for path in scanner.paths
        if path in layer_of and scanner.zones.is_judged(path) and not any_covers(excluded, path)
    )
    yield from scan_faults(scan)
    crossings: dict[tuple[int, str], list[Import]] = {}
    for found in scan.imports:
        counts = not (found.type_only and project.config.ignore_type_only)
        if counts and found.kind == "file" and found.target in layer_of:
            start, end = layer_of[found.source], layers[layer_of[found.target]]["layer"]
            if end in layers[start].get("cannotImportFrom", ()):
                crossings.setdefault((start, end), []).append(found)
    for (start, end), imports in crossings.items():
        name = layers[start]["layer"]
        message = f"layer {name} may not import from layer {end}"
        help = f"remove the import, or change the boundary at {place_of((*_LAYERS, start))}"
        for found, files in statements(imports):
            facts = {"fromLayer": name, "toLayer": end, "import": import_evidence(found)}
            finding = LAYER_VIOLATION.at(Place(found.source, found.line), message, facts, help)
            yield finding._replace(groupable=True, parts=files.copy)


def _faults(rules: Any) -> Iterator[tuple[JsonPath, str]]:
    """Other tools share this file, so a key is a fault only where it looks like a slip."""
    layers = rules.get("layerBoundaries") if isinstance(rules, dict) else None
    if not isinstance(layers, list):
        yield _RULES, 'must be an object, with a list in "layerBoundaries"'
        return
    if not _is_strings(rules.get("excludePatterns", [])):
        yield (*_RULES, "excludePatterns"), "must be a list of path globs"
    names = [str(layer.get("layer")) for layer in layers if isinstance(layer, dict)]
    for position, layer in enumerate(layers):
        path = (*_LAYERS, position)
        if not (isinstance(layer, dict) and isinstance(layer.get("layer"), str)):
            yield path, 'must be an object with a name in "layer"'
            continue
        if not (layer.get("paths") and _is_strings(layer["paths"])):
            yield (*path, "paths"), "must be a list of one or more path globs"
        forbidden = layer.get("cannotImportFrom", [])
        if not _is_strings(forbidden):
            yield (*path, "cannotImportFrom"), "must be a list of layer names"
            continue
        for name in (name for name in forbidden if name not in names):
            cause = f"names {quote(name)}, which is no layer; {did_you_mean(name, names)}"
            yield (*path, "cannotImportFrom"), cause
        for key in (
            key for key in layer if key not in _LAYER_KEYS and key.lower().startswith("can")
        ):
            yield (*path, key), f"is not a known key; {did_you_mean(key, _LAYER_KEYS)}"


def _is_strings(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) and item for item in value)

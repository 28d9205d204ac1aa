"""Small Python projects under rules by path."""

from support import check_files

MATRIX = "architecture.matrix.json"


def path(glob, **more):
    return {"path": glob, **more}


def rule(source, name="R", **keys):
    """A string in `source`, `deny`, `only`, `allow` or `reachableFrom` is a path."""

    def selectors(value):
        values = value if isinstance(value, list) else [value]
        return [path(each) if isinstance(each, str) else each for each in values]

    for key in keys.keys() & {"deny", "only", "allow", "reachableFrom", "exhaustive"}:
        keys[key] = selectors(keys[key])
    if "exceptions" in keys:
        keys["except"] = [
            {"from": selectors(start), "to": selectors(end)}
            for start, end in keys.pop("exceptions")
        ]
    if source is None:
        return {"id": name, **keys}
    return {"id": name, "source": selectors(source), **keys}


def stack(*layers, **keys):
    """A layer is a path, a list of paths, or a tuple of independent ones."""
    written = []
    for layer in layers:
        selectors = [path(each) for each in ([layer] if isinstance(layer, str) else layer)]
        written.append({"independent": selectors} if isinstance(layer, tuple) else selectors)
    return rule(None, layers=written, **keys)


def modules(*parts):
    """Files from parts such as "p/a/x>p/b/y", which makes the first import the second, or "p/c"."""
    files = {}
    for part in parts:
        importer, _, imported = part.partition(">")
        files.setdefault(f"{importer}.py", "")
        if imported:
            files.setdefault(f"{imported}.py", "")
            name = imported.removesuffix("/__init__").replace("/", ".")
            files[f"{importer}.py"] += f"import {name}\n"
    return files


def under(rules, files, **matrix):
    """The files with their matrix. `rules` is one, or a list."""
    return files | {MATRIX: {"rules": rules if isinstance(rules, list) else [rules], **matrix}}


def found(rules, files, **matrix):
    """Each finding as `path:line CODE`."""
    return places(check_files(under(rules, files, **matrix)))


def messages(rules, files, **matrix):
    return [each["message"] for each in check_files(under(rules, files, **matrix))["findings"]]


def places(report):
    return [f"{each['file']}:{each['line']} {each['code']}" for each in report["findings"]]

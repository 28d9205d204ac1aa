"""The ways in which a name may end for one file: `a.ts`, `a.js`, `a`, or the folder of an index."""

import posixpath

from archline.checker.files.paths import beside, folders_above

# What the compiler makes of each suffix. The longer ones come first.
_EMITTED = {
    ".d.ts": ".js",
    ".d.mts": ".mjs",
    ".d.cts": ".cjs",
    ".ts": ".js",
    ".tsx": ".js",
    ".mts": ".mjs",
    ".cts": ".cjs",
}
_ALWAYS_IMPLIED = (".ts", ".tsx", ".d.ts", ".js", ".jsx")


def split_suffix(file: str) -> tuple[str, str]:
    """A path without its suffix, and the suffix. That of a declaration file is `.d.ts`."""
    for suffix in _EMITTED:
        if file.endswith(suffix):
            return file.removesuffix(suffix), suffix
    return posixpath.splitext(file)


def place_named(name: str, file: str) -> str | None:
    """The path that an aliased name stands for, given the file that it leads to."""
    last = posixpath.basename(name.rstrip("/"))
    if posixpath.basename(file).partition(".")[0] == last.partition(".")[0]:
        return beside(file, last)
    for folder in folders_above(file):
        if posixpath.basename(folder) == last:
            return folder
    return None


def full_places(file: str) -> list[str]:
    """The paths that imply nothing: that of what the compiler writes, and the file's own."""
    stem, suffix = split_suffix(file)
    return [stem + _EMITTED.get(suffix, suffix), file]


def new_places(place: str, file: str, new_file: str) -> list[str]:
    """The paths that may stand for `new_file`. The first ends as `place` did for `file`."""
    stem, suffix = split_suffix(file)
    new_stem, new_suffix = split_suffix(new_file)
    emitted, _ = full_places(new_file)
    if place == file:
        # A name that ends in `.js` shows no leave to end one in `.ts`.
        return [new_file] if suffix in _EMITTED else [emitted, new_file]
    if place.startswith(f"{stem}."):
        if suffix == new_suffix:
            return [new_stem + place.removeprefix(stem), new_file]
        return [emitted, new_file]
    if suffix != new_suffix and new_suffix not in _ALWAYS_IMPLIED:
        return [emitted, new_file]
    places = [new_stem, emitted, new_file]
    spells_index = place == stem and posixpath.basename(stem) == "index"
    if posixpath.basename(new_stem) == "index" and not spells_index:
        places.insert(0, posixpath.dirname(new_file))
    return places

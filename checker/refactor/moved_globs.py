"""How a glob would be written to match a file that has moved."""

from collections.abc import Iterator

from archline.checker.files.globs import is_glob

_CANNOT_BE_LITERAL = frozenset("*?{}\\")


def respellings(pattern: str, old_part: str, new_part: str) -> Iterator[str]:
    """Globs that match `new_part` as `pattern` matched `old_part`, which is a folder or a file.

    Only plain names change, so each wildcard and each capture takes the text that it took before.
    """
    if not new_part or not _CANNOT_BE_LITERAL.isdisjoint(new_part):
        return
    segments = pattern.split("/")
    old = old_part.split("/")
    new = new_part.split("/")
    wild = [position for position, segment in enumerate(segments) if _is_wild(segment)]
    if not wild:
        yield new_part
        return

    # What lies from the first wildcard to the last is looked for in the new path.
    start = wild[0]
    names_after = len(segments) - wild[-1] - 1
    middle = segments[start : wild[-1] + 1]
    taken = old[start : len(old) - names_after]
    places = range(len(new) - len(taken) + 1)
    for place in sorted(places, key=lambda each: abs(len(new) - len(old) + start - each)):
        end = place + len(taken)
        if new[place:end] == taken:
            yield "/".join([*new[:place], *middle, *new[end:]])

    # Or a name between two wildcards has changed.
    if len(segments) == len(old) == len(new):
        for position in wild:
            new[position] = segments[position]
        yield "/".join(new)


def _is_wild(segment: str) -> bool:
    return is_glob(segment) or "{" in segment

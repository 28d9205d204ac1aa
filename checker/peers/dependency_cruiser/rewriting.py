"""Making a pattern for one spelling of a path fit another, and telling what it can match."""

from collections.abc import Callable
from dataclasses import replace

from archline.checker.peers.dependency_cruiser.patterns import (
    ANY,
    ANY_TEXT,
    END,
    EVERYTHING,
    NEVER,
    START,
    Atom,
    Branch,
    Group,
    Item,
    Pattern,
    Repeat,
    items_in,
    literal,
    spelt,
    variants,
    with_items,
)
from archline.checker.peers.dependency_cruiser.remainders import Remainders
from archline.checker.peers.dependency_cruiser.values import Untranslatable

_SLASH = literal("/")[0]
_MOST_GROUPS_OPENED = 3
_ANY_ENDS = (Repeat(ANY, 0, None), Repeat(ANY, 1, None))  # of a path, which is never empty


def after(start: str, pattern: Pattern) -> Pattern:
    """The pattern that matches `rest` where this one matches `start + rest`."""
    branches: list[Branch] = []
    for branch in pattern:
        remainders = Remainders(start)
        for offset in range(len(start)):
            for remainder in remainders.of(branch, offset):
                if not remainder or (len(remainder) == 1 and remainder[0] in _ANY_ENDS):
                    return EVERYTHING
                branches.append((START, *_never_at_start(remainder)))
        if not is_anchored(branch):
            branches.append(_never_at_start(branch))
    return tuple(dict.fromkeys(branches))


def under(folder: Branch, pattern: Pattern) -> Pattern:
    """The pattern that matches `folder + rest` where this one matches `rest`."""
    if not folder:
        return pattern

    def moved(item: Item) -> Item:
        if item == START:
            return Atom(f"(?<=^{spelt((folder,))})")
        return item

    branches = []
    for branch in pattern:
        if branch[:1] == (START,):
            branches.append((START, *folder, *with_items((branch[1:],), moved)[0]))
        elif branch:
            branches.append((START, *folder, ANY_TEXT, *with_items((branch,), moved)[0]))
        else:
            branches.append((START, *folder))
    return tuple(branches)


def as_folder(pattern: Pattern) -> Pattern:
    """The pattern that matches `react` where this one matches any file in `react/`."""

    def widened(item: Item) -> Item:
        if item == _SLASH:
            return Atom("(?:/|$)")
        return item

    branches = []
    for branch in pattern:
        if branch[-2:] == (_SLASH, Repeat(ANY, 1, None)):
            branch = branch[:-1]
        branches.append(branch[:1] + with_items((branch[1:],), widened)[0])
    return tuple(branches)


def in_folders(pattern: Pattern) -> Pattern:
    """The pattern for the files, at any depth, in each folder that this one matches."""

    def to_the_slash(item: Item) -> Item:
        if item == END:
            return _SLASH
        return item

    return with_items(pattern, to_the_slash)


def beginnings(branch: Branch, groups_left: int = _MOST_GROUPS_OPENED) -> list[str]:
    """The texts of which each match starts with one. `^` stands for the start."""
    text = ""
    for at, item in enumerate(branch):
        if item == START:
            text += "^"
        elif isinstance(item, Atom) and item.character:
            text += item.character
        elif groups_left and _alternatives(item):
            texts = []
            for choice in _alternatives(item):
                texts += beginnings(choice + branch[at + 1 :], groups_left - 1)
            return [text + rest for rest in texts]
        else:
            break
    return [text]


def without(pattern: Pattern, is_unwanted: Callable[[Branch], bool]) -> Pattern:
    """The pattern less some alternatives, also those of a group with which a branch starts."""
    kept: list[Branch] = []
    for branch in pattern:
        choices = _opened(branch)
        wanted = [choice for choice in choices if not is_unwanted(choice)]
        if wanted == choices and len(branch) > 1:
            kept.append(branch)
        else:
            kept += wanted
    return tuple(kept)


def _opened(branch: Branch) -> list[Branch]:
    """`^ac` and `^bc` for `^(a|b)c`."""
    at = 1 if branch[:1] == (START,) else 0
    for item in branch[at : at + 1]:
        if isinstance(item, Group) and item.only_groups:
            return [branch[:at] + inner + branch[at + 1 :] for inner in item.branches]
    return [branch]


def is_anchored(branch: Branch) -> bool:
    return all(text.startswith("^") for text in beginnings(branch))


def plain_paths(branch: Branch) -> list[str] | None:
    """The files and folders that the branch matches, if a list can say it. A folder ends in `/`."""
    try:
        choices = variants((branch,), lambda item: True)
    except Untranslatable:
        return None
    paths = []
    for choice in choices:
        path = _plain_path(_ungrouped(choice))
        if path is None:
            return None
        paths.append(path)
    return paths


def _plain_path(items: Branch) -> str | None:
    for tail in _ANY_ENDS:
        for ending in ((_SLASH, tail), (_SLASH, tail, END)):
            if items[-len(ending) :] == ending:
                items = (*items[: -len(ending)], _SLASH)
    if items[:1] != (START,) or items[-1] not in (_SLASH, END):
        return None
    path = ""
    for item in items[1:-1]:
        if not isinstance(item, Atom) or item.character is None:
            return None
        path += item.character
    if set(path) & set("*?{}\\") or set(path.split("/")) & {"", ".", ".."}:
        return None
    if items[-1] == _SLASH:
        return path + "/"
    return path


def _ungrouped(branch: Branch) -> Branch:
    items: list[Item] = []
    for item in branch:
        if isinstance(item, Group) and item.only_groups and len(item.branches) == 1:
            items += _ungrouped(item.branches[0])
        else:
            items.append(item)
    return tuple(items)


def _alternatives(item: Item) -> Pattern:
    """What may stand for a group or an optional item. Any other item has none."""
    if isinstance(item, Group) and item.only_groups:
        return item.branches
    if isinstance(item, Repeat) and item.least == 0 and item.most == 1:
        return ((item.item,), ())
    return ()


def _never_at_start(branch: Branch) -> Branch:
    def changed(item: Item) -> Item:
        if isinstance(item, Group) and item.only_groups:
            kept = [inner for inner in item.branches if inner[:1] != (START,)]
            return replace(item, branches=tuple(kept))
        if item == START:
            return NEVER
        return item

    return with_items((branch,), changed)[0]


def mentions(pattern: Pattern, word: str) -> bool:
    characters = [item.character or " " for item in items_in(pattern) if isinstance(item, Atom)]
    return word in "".join(characters)

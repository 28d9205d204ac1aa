"""Small questions about paths, which need no normalising."""


def inside(folder: str, name: str) -> str:
    """The path of `name` in `folder`. Either may be empty."""
    if folder and name:
        return f"{folder}/{name}"
    return folder or name


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def is_below(path: str, folder: str) -> bool:
    if not folder:
        return path != ""
    return path.startswith(f"{folder}/")


def shared_depth(folder: str, other: str) -> int:
    """How many folders below the root hold both."""
    depth = 0
    for name, other_name in zip(folder.split("/"), other.split("/"), strict=False):
        if name != other_name:
            break
        depth += 1
    return depth

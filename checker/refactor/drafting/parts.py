"""The parts that code divides into, each of which can be a node."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from archline.checker.files.paths import joined
from archline.checker.languages.registry import LANGUAGES, language_of
from archline.checker.refactor.drafting.code import CodeToDraw

# These folders only say that code is in them.
_SOURCE_FOLDERS = (
    "src",
    "source",
    "sources",
    "lib",
    "main",
    "java",
    "kotlin",
    "scala",
    "clojure",
    "clj",
    "cljc",
    "cljs",
    "lua",
    "Sources",
)
# These hold parts that have nothing in common.
GROUPING_FOLDERS = (
    *_SOURCE_FOLDERS,
    *("apps", "cmd", "crates", "internal", "libs", "modules", "packages", "pkg", "services"),
)
# These files speak for their folder, and are no modules of their own.
_FOLDER_STEMS = ("__init__", "index", "lib", "mod")
_DESCRIPTORS = ("module-info.java", "package-info.java")
_LANGUAGES_WITH_FILE_MODULES = [key for key, each in LANGUAGES.items() if each.has_file_modules]


@dataclass(eq=False)
class Part:
    """A folder or a module. Once it is opened, it keeps only the files that no member has."""

    name: str
    folder: str | None  # None for a module that is only a file or two
    files: list[str]
    file_refs: list[str] = field(default_factory=list)  # files or globs, such as `cart.rs`
    members: list["Part"] = field(default_factory=list)

    def walk(self) -> Iterator["Part"]:
        """This part, and all that are in it."""
        yield self
        for member in self.members:
            yield from member.walk()

    def take_out(self, members: Sequence["Part"]) -> None:
        """Make members of some of its files."""
        taken = {file for member in members for file in member.files}
        self.files = [file for file in self.files if file not in taken]
        self.members += members

    def put_back(self, member: "Part") -> None:
        self.members.remove(member)
        self.files += member.files


def dividing_folder(files: Sequence[str]) -> str:
    """Where the files part ways: `src/main/java/com/acme` rather than the root."""
    telling = [file for file in files if posixpath.basename(file) not in _DESCRIPTORS]
    return posixpath.commonpath([posixpath.dirname(file) for file in telling or files])


def plain_subfolders(folder: str, files: Sequence[str]) -> list[Part]:
    """A part for each folder right below `folder`."""
    prefix = posixpath.join(folder, "")
    parts: dict[str, Part] = {}
    for file in files:
        name, slash, _ = file.removeprefix(prefix).partition("/")
        if slash and file.startswith(prefix):
            parts.setdefault(name, Part(name, prefix + name, [])).files.append(file)
    return list(parts.values())


def subfolders(code: CodeToDraw, part: Part) -> list[Part]:
    """The folders that a part divides into, seen through those that tell nothing."""
    if part.folder is None:
        return []
    inside = [file for file in part.files if file not in part.file_refs]
    return _subfolders_of(code, inside, look_into_sources=part.folder != "")


def _subfolders_of(code: CodeToDraw, files: list[str], *, look_into_sources: bool) -> list[Part]:
    folder = dividing_folder(files)
    paths = set(files)
    parts = []
    for part in plain_subfolders(folder, files):
        if not any(map(code.project.scanner.zones.is_judged, part.files)):
            continue  # only imports make these count, and a ref would bring in all their neighbours
        is_most = 2 * len(part.files) > len(files)
        is_package = part.folder in code.packages.folders
        if look_into_sources and is_most and part.name in _SOURCE_FOLDERS and not is_package:
            parts += _subfolders_of(code, part.files, look_into_sources=True)
            continue
        # In Rust, `cart.rs` and `cart/` are one module.
        if f"{part.folder}.rs" in paths:
            part.files.append(f"{part.folder}.rs")
            part.file_refs.append(f"{part.folder}.rs")
        parts.append(_past_idle_folders(code, part))
    _tell_apart(parts, folder)
    return parts


def _tell_apart(parts: Sequence[Part], folder: str) -> None:
    """Name `types` and `src/types` by their paths."""
    names = Counter(part.name for part in parts)
    for part in parts:
        if names[part.name] > 1:
            part.name = posixpath.relpath(f"/{part.folder}", f"/{folder}").replace("/", "-")


def _past_idle_folders(code: CodeToDraw, part: Part) -> Part:
    """`src/shop` for a `src` that holds nothing else, and the one package of `packages`."""
    assert part.folder is not None
    below = plain_subfolders(part.folder, part.files)
    if part.folder in code.packages.folders or len(below) != 1 or below[0].files != part.files:
        return part
    [inner] = below
    assert inner.folder is not None
    is_python_package = code.project.tree.has(joined(inner.folder, "__init__.py"))
    if is_python_package or inner.folder in code.packages.folders:
        return inner
    return part


def modules(part: Part) -> list[Part]:
    """A part for each module among the loose files. `cart.c` and `cart.h` make one."""
    if part.folder is None:
        return []
    with_members = {member.folder for member in part.members}
    by_stem: dict[str, Part] = {}
    for file in part.files:
        folder, name = posixpath.split(file)
        stem = name.partition(".")[0]
        if language_of(file) not in _LANGUAGES_WITH_FILE_MODULES or file in part.file_refs:
            continue
        if stem and stem not in _FOLDER_STEMS and joined(folder, stem) not in with_members:
            module = by_stem.setdefault(joined(folder, stem), Part(stem, None, []))
            module.files.append(file)
            module.file_refs.append(file)
    return list(by_stem.values())


def families(found: Sequence[Part]) -> list[Part]:
    """The modules, with those that start with the same word as one: `cache_disk`, `cache_keys`."""
    by_start: dict[str, list[Part]] = {}
    for module in found:
        start = re.match(r"_*[^-_]*[-_]?", module.name)
        assert start is not None
        by_start.setdefault(joined(posixpath.dirname(module.files[0]), start[0]), []).append(module)
    parts = []
    for path, family in by_start.items():
        if len(family) == 1:
            parts += family
        else:
            files = [file for module in family for file in module.files]
            name = posixpath.basename(path).rstrip("-_") or family[0].name
            parts.append(Part(name, None, files, [f"{path}*"]))
    return parts

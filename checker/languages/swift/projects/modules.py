"""A Swift module, and the project that declares it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from archline.checker.files.globs import covered
from archline.checker.languages.api import AnyCodebase


@dataclass(eq=False)
class Project:
    """A package, an Xcode project, or a folder of files that no manifest lists."""

    folder: str
    modules: list["Module"] = field(default_factory=list)
    local_packages: list[str] = field(default_factory=list)  # their folders
    # The products and packages that it names: those that are downloaded, and the others.
    remote_names: set[str] = field(default_factory=set)
    local_names: set[str] = field(default_factory=set)
    excluded: set[str] = field(default_factory=set)  # files that it keeps out of a module

    def add(self, name: str, files: Iterable[str], folder: str = "") -> "Module":
        module = Module(module_name(name), self, list(dict.fromkeys(files)), folder)
        self.modules.append(module)
        return module


@dataclass(eq=False)
class Module:
    name: str
    project: Project = field(repr=False)
    files: list[str]
    folder: str = ""  # where a package says that its files are
    is_guessed: bool = False  # from the folders, so that it may really be several
    is_binary: bool = False
    for_some_platforms: set[str] = field(default_factory=set)  # of its files


def module_name(target: str) -> str:
    """`My_App` for the target `My App`."""
    name = "".join(letter if letter.isalnum() else "_" for letter in target)
    if name[:1].isdigit():
        return f"_{name[1:]}"
    return name


def files_under(codebase: AnyCodebase, patterns: Iterable[str]) -> list[str]:
    """The Swift files that are, are in, or match one of some paths."""
    return [file for pattern in patterns for file in covered(pattern, codebase.paths)]

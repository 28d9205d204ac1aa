"""The modules of files that no manifest lists, as where the project file is not committed."""

from posixpath import basename, dirname

from archline.checker.files.paths import folders_above
from archline.checker.languages.api import Codebase
from archline.checker.languages.swift.facts import Declaration, Use
from archline.checker.languages.swift.projects.modules import Project, module_name
from archline.checker.languages.swift.standard import is_installed

REST = ""  # the name of the module that has all a project's other files, but for tests


def guess_project(codebase: Codebase[Use, Declaration], folder: str, files: list[str]) -> Project:
    """A folder is a module if others import its name. The rest is one app, and its tests."""
    module_folders = _imported_folders(codebase, files)
    # What lies beside a module in `Sources` is one too, though nothing imports a program.
    parents = {dirname(each) for each in module_folders if _is_in_sources(each)}
    groups: dict[tuple[str, bool], list[str]] = {}
    for file in files:
        home = REST
        for above in folders_above(file):
            if above in module_folders or dirname(above) in parents:
                home = above
                break
        groups.setdefault((home, codebase.is_test(file)), []).append(file)
    project = Project(folder)
    for (home, is_test), members in groups.items():
        name = basename(home)
        if is_test and (home == REST or (home, False) in groups):
            name += "Tests"
        project.add(name, members).is_guessed = True
    return project


def _imported_folders(codebase: Codebase[Use, Declaration], files: list[str]) -> set[str]:
    """`Helpers/Alamofire` is not the module `Alamofire`: a module does not import itself."""
    imported = set()
    only_tested = set()  # tests import the app itself, whose files may be in several folders
    offering = set()
    importing_own_name = set()
    for file in files:
        parsed = codebase.parsed(file)
        names = set()
        for written in parsed.imports:
            if written.detail.form == "testable import":
                only_tested.add(written.name)
            elif written.detail.is_import:
                names.add(written.name.partition(".")[0])
        imported.update(names)
        if codebase.is_test(file):
            continue
        is_public = any(map(_is_offered, parsed.declarations))
        for folder in folders_above(file):
            if module_name(basename(folder)) in names:
                importing_own_name.add(folder)
            elif is_public or _is_in_sources(folder):
                offering.add(folder)
    found = set()
    for folder in offering - importing_own_name:
        name = module_name(basename(folder))
        is_tested_target = name in only_tested and _is_in_sources(folder)
        if (name in imported or is_tested_target) and not is_installed(name):
            found.add(folder)
    # Of `Cart/Sources/Cart`, the outer one has it all.
    return {folder for folder in found if not _has_namesake_above(folder, found)}


def _is_in_sources(folder: str) -> bool:
    return basename(dirname(folder)) == "Sources"


def _is_offered(declaration: Declaration) -> bool:
    if declaration.access != "public" or declaration.kind == "extension":
        return False
    return not declaration.owner or declaration.place != "body"


def _has_namesake_above(folder: str, folders: set[str]) -> bool:
    name = basename(folder)
    return any(above in folders and basename(above) == name for above in folders_above(folder))

"""Turning another linter's config into a matrix at the root of the repository."""

from collections.abc import Sequence
from typing import NamedTuple

from archline.app.session import Session
from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.canonical.base.files import replace_file
from archline.canonical.base.line_ends import text_to_lf
from archline.checker.config.model import OWN_FILE
from archline.checker.files.paths import is_outside
from archline.checker.matrix import MATRIX_SUFFIX, SHARED_MATRIX
from archline.checker.model.place import Place
from archline.checker.peers.config_text import python_path_line, with_python_path
from archline.checker.peers.matrix_text import matrix_bytes
from archline.checker.peers.tools import TRANSLATORS, tools_of
from archline.checker.peers.translation import Omission, PeerConfig, Translation
from archline.hooks.workspace import Workspace


class WrittenMatrix(NamedTuple):
    name: str  # as the user would type it
    tool: str
    rules: int
    folders: Sequence[str]  # where the code that it judges lies, from the repository root
    omissions: Sequence[Omission]  # their places start at the repository root too
    notes: Sequence[str]
    other_files: Sequence[str] = ()  # the names of those that were written too


def translate_config(session: Session, name: str, folders: Sequence[str]) -> WrittenMatrix:
    """Write the matrix for the config `name`, whose linter is run here and given `folders`.

    A pyproject.toml with the rules of two linters makes two matrices, since `within` and
    `tachIgnore` hold for a whole matrix. The result then names the first, and a note the second.
    """
    workspace = session.workspace
    try:
        translations = _translations(session, name, folders)
        matrices = [matrix_bytes(each, workspace.path_of(name)) for each in translations]
    except InvalidInput as error:
        raise ArchlineError(f"{Place(name, error.line, error.column)}: {error.cause}") from None
    paths = _free_paths(workspace, translations)
    for path, data in zip(paths, matrices, strict=True):
        replace_file(workspace.writable(path), data, seen=None)
    written = _summary(translations, [workspace.name_of(path) for path in paths])
    return _with_python_path(session, written, translations)


def _with_python_path(
    session: Session, written: WrittenMatrix, translations: Sequence[Translation]
) -> WrittenMatrix:
    """Keep the folders that the linter searches, so that its config can be deleted."""
    workspace = session.workspace
    with session.working_project() as project:
        config = project.config
    wanted = dict.fromkeys(folder for each in translations for folder in each.python_path)
    folders = [folder for folder in wanted if folder not in config.python_path]
    if not folders:
        return written
    path = config.file or OWN_FILE
    name = workspace.name_of(path)
    line = python_path_line([*config.python_path, *folders])
    seen = workspace.read_if_present(path)
    edited = with_python_path(path, seen or b"", folders)
    if edited is None:
        note = f"before you delete the old config, put `{line}` into {name}"
        return written._replace(notes=[*written.notes, note])
    replace_file(workspace.writable(path), edited, seen=seen)
    note = f"{name} now has `{line}`, so imports are found without the old config"
    return written._replace(notes=[*written.notes, note], other_files=[*written.other_files, name])


def _translations(session: Session, name: str, folders: Sequence[str]) -> list[Translation]:
    workspace = session.workspace
    folder_paths = [_folder_path(workspace, folder) for folder in folders]
    text = _read(workspace, name)
    with session.working_project() as project:
        config = PeerConfig(
            project,
            path=workspace.path_of(name),
            text=text,
            working_folder=workspace.path_of("."),
            folders=folder_paths,
        )
        return [TRANSLATORS[tool](config) for tool in tools_of(config.path, text)]


def _read(workspace: Workspace, name: str) -> str:
    try:
        data = workspace.read_named(name)
    except OSError as error:
        raise ArchlineError(f"{name}: {error.strerror}") from None
    return text_to_lf(decode(data))


def _folder_path(workspace: Workspace, name: str) -> str:
    path = workspace.path_of(name)
    if is_outside(path):
        raise ArchlineError(f"{name} is outside the repository")
    return path


def _free_paths(workspace: Workspace, translations: Sequence[Translation]) -> list[str]:
    """Where each matrix goes. A matrix of path rules applies whatever its name."""
    paths: list[str] = []
    for translation in translations:
        path = SHARED_MATRIX
        if path in paths or workspace.exists(path):
            path = translation.tool + MATRIX_SUFFIX
        if workspace.exists(path):
            raise ArchlineError(
                f"{workspace.name_of(path)} exists already; remove it to translate again"
            )
        paths.append(path)
    return paths


def _summary(translations: Sequence[Translation], names: Sequence[str]) -> WrittenMatrix:
    rules = 0
    folders: list[str] = []
    omissions: list[Omission] = []
    notes: list[str] = []
    for translation, name in zip(translations, names, strict=True):
        rules += len(translation.matrix.get("rules", ()))
        folders += [folder for folder in translation.folders if folder not in folders]
        omissions += translation.omissions
        if name != names[0]:
            notes.append(f"{translation.tool}'s rules are in {name}")
        notes += translation.notes
    tool = " and ".join(translation.tool for translation in translations)
    return WrittenMatrix(names[0], tool, rules, folders, omissions, notes, names[1:])

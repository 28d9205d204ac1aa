"""Moving code that is in memory."""

from archline.checker.project.project import Project
from archline.checker.refactor.moving.code import moved_code
from archline.checker.refactor.moving.move import Move
from archline.checker.rules.catalog import CODES
from support import memory_tree


def moved(files, source, destination):
    """As `moved_bytes`, with each file as text."""
    return {path: data.decode() for path, data in moved_bytes(files, source, destination).items()}


def moved_bytes(files, source, destination):
    """Each file that a move edits or creates, by its new path. Raises `CannotMove`."""
    project = Project(memory_tree(files), CODES)
    move = Move(source, destination, project.scanner, lambda tree: project.at(tree).scanner)
    code = moved_code(move)
    return {move.new_path(path): data for path, data in code.edited.items()} | code.created

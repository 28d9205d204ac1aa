"""The names that a module's new place has already, though no file is in its way."""

from posixpath import basename, dirname

from archline.checker.files.paths import joined
from archline.checker.languages.python.precedence import STANDARD_MODULES
from archline.checker.refactor.moving.move import CannotMove
from archline.checker.refactor.moving.rewriters.python.modules import Modules
from archline.checker.refactor.moving.rewriters.python.offers import Offers


def require_a_free_name(modules: Modules, offers: Offers) -> None:
    move = modules.move
    place = modules.destination
    name = basename(place)
    if place == modules.source:
        return
    for path in move.files_in("python"):
        if not move.moves(path) and path.startswith((f"{place}/", f"{place}.py")):
            raise CannotMove(f"{move.destination} and {path} would hide one another")

    first_file = next(move.new_path(path) for path in move.files_in("python") if move.moves(path))
    is_module = not move.is_of_folder or move.tree.has(joined(move.source, "__init__.py"))
    was_in_a_package = bool(modules.before.packages_around(modules.source))
    was_one = basename(modules.source) == name and not was_in_a_package
    is_top_level = is_module and modules.is_top_level(first_file, place)
    if name in STANDARD_MODULES and is_top_level and not was_one:
        raise CannotMove(f"{move.destination} would have the name of Python's own module {name}")

    # `from .cart import cart` is a common way to give a function its module's name.
    for value in offers.values_of(dirname(place), name):
        if value is None or modules.source not in (value, dirname(value)):
            package = joined(dirname(place), "__init__.py")
            raise CannotMove(f"{package} has another {name}, which importing it would replace")

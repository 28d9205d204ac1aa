"""Types that cannot take a new namespace."""

import posixpath
import re

from archline.canonical.base.wording import quote
from archline.checker.languages.csharp.declarations import EXTENSIONS, PARTIAL_TYPE
from archline.checker.languages.csharp.symbols import without_arity
from archline.checker.languages.support.names.declared_names import NAMESPACE, TYPE
from archline.checker.languages.support.names.dotted_names import last_word, prefixes, qualified
from archline.checker.refactor.moving.move import CannotMove, Move
from archline.checker.refactor.moving.rewriters.csharp.plan import Plan
from archline.checker.refactor.moving.rewriters.csharp.world import World
from archline.checker.refactor.moving.rewriters.shared.reading import plain_files, refusal_at

# These are compiled with C# and name its types, and archline does not read them.
_MARKUP = (".razor", ".cshtml", ".xaml", ".axaml", ".aspx", ".ascx", ".vb")


def refuse_clashes(plan: Plan) -> None:
    for path in sorted({*plan.changed, *plan.leavers}):
        for kind, name, _, _ in plan.declarations[path]:
            if kind == TYPE:
                _keep_name_unique(plan, path, name)
            elif kind == PARTIAL_TYPE:
                _keep_parts_together(plan, path, name)
    for path, namespace in plan.changed.items():
        for prefix in prefixes(namespace):
            around, _, word = prefix.rpartition(".")
            for other in plan.after.member(path, around, word).types:
                cause = f"its namespace would have the name of a type in {other.files[0]}"
                raise CannotMove.at(path, 1, cause)
    _keep_markup(plan)
    if plan.move.source in plan.files:
        _keep_designer_files(plan.move)


def _keep_designer_files(move: Move) -> None:
    """The build pairs these with a source file by their names."""
    stem = move.source.removesuffix(".cs").removesuffix(".Designer")
    for twin in (f"{stem}.resx", f"{stem}.settings", stem):
        if move.tree.has(twin) and "." in posixpath.basename(twin):
            raise CannotMove.at(move.source, 1, f"it belongs with {twin}; move their folder")


def _keep_name_unique(plan: Plan, path: str, name: str) -> None:
    namespace = plan.new_namespace(path, name.rpartition(".")[0])
    new_name = qualified(namespace, last_word(name))
    if plan.after.has_namespace(path, new_name):
        raise CannotMove.at(path, 1, f"{quote(new_name)} is the name of a namespace")
    for other in plan.after.member(path, namespace, last_word(name)).types:
        for file in other.files:
            if other.name != name or not plan.before.sees(path, file):
                cause = f"{file} declares {quote(without_arity(new_name))} already"
                raise CannotMove.at(path, 1, cause)


def _keep_parts_together(plan: Plan, path: str, name: str) -> None:
    namespace, _, word = name.rpartition(".")
    place = (plan.new_namespace(path, namespace), plan.after.project_of(path))
    for declared in plan.before.member(path, namespace, word).types:
        for part in declared.files:
            if plan.before.project_of(part) != plan.before.project_of(path):
                continue
            if (plan.new_namespace(part, namespace), plan.after.project_of(part)) != place:
                cause = f"the partial {quote(without_arity(word))} has another part in {part}"
                raise CannotMove.at(path, 1, f"{cause}; move their folder")


def _keep_markup(plan: Plan) -> None:
    move = plan.move
    markup = [path for path in plain_files(move) if path.endswith(_MARKUP)]
    names = _names_that_change(plan, markup)
    if not markup or not names:
        return
    pattern = re.compile(rf"\b(?:{'|'.join(map(re.escape, names))})\b")
    for path in markup:
        found = pattern.search(move.text(path))
        if found:
            cause = f"it may use {quote(found[0])}, and archline cannot rewrite such a file"
            raise refusal_at(move, path, found.start(), cause)
        if f"{path}.cs" in plan.changed:
            raise CannotMove.at(path, 1, "its namespace would no longer be that of its code")


def _names_that_change(plan: Plan, markup: list[str]) -> set[str]:
    """A Razor component is a type too, in the namespace of its folder."""
    names = set()
    for path in plan.changed:
        for kind, name, _, members in plan.declarations[path]:
            if kind == TYPE:
                names.add(without_arity(last_word(name)))
            elif kind == NAMESPACE and not plan.after.has_namespace(path, name):
                names.add(name)
            elif kind == EXTENSIONS:
                names.update(re.findall(r"(\w++)/", members))
    for path in markup:
        if path.endswith(".razor") and _place_of(plan.before, path) != _place_of(plan.after, path):
            names.add(posixpath.basename(path).removesuffix(".razor"))
    return names


def _place_of(world: World, path: str) -> str:
    """The path of a file within its project."""
    return world.placed(path).removeprefix(world.project_of(path) or "")

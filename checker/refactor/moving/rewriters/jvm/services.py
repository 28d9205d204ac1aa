"""The classes that `META-INF/services` names."""

import posixpath
import re
from collections.abc import Iterator

from archline.checker.languages.api import Span
from archline.checker.refactor.moving.move import CannotMove, Edit
from archline.checker.refactor.moving.rewriters.jvm.plan import Plan
from archline.checker.refactor.moving.rewriters.shared.reading import plain_files

_PROVIDER = re.compile(r"(?m)^[ \t]*+(?P<name>[\w.]++)")


def service_edits(plan: Plan) -> Iterator[Edit]:
    for path in plain_files(plan.move):
        if not f"/{posixpath.dirname(path)}".endswith("/META-INF/services"):
            continue
        service, _, _ = posixpath.basename(path).partition("$")
        if _new_name(plan, service) != service:
            cause = f"it is named after its service; rename it for {_new_name(plan, service)} first"
            raise CannotMove.at(path, 1, cause)
        for provider in _PROVIDER.finditer(plan.move.text(path)):
            yield Edit(path, Span(*provider.span("name")), _new_name(plan, provider["name"]))


def _new_name(plan: Plan, name: str) -> str:
    new_names = {plan.new_name(owner) for owner in plan.owners.get(name, ())}
    if len(new_names) == 1:
        return new_names.pop()
    return name

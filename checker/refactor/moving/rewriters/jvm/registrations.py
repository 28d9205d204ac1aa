"""The classes that are loaded by name: from `META-INF/services`, and from Android's XML."""

import posixpath
import re
from collections.abc import Iterator

from archline.checker.languages.api import Span
from archline.checker.languages.support.names.dotted_names import is_within
from archline.checker.refactor.moving.move import CannotMove, Edit
from archline.checker.refactor.moving.rewriters.jvm.plan import Plan
from archline.checker.refactor.moving.rewriters.shared.reading import plain_files

_PROVIDER = re.compile(r"(?m)^[ \t]*+(?P<name>[\w.]++)")
_ANDROID_XML = re.compile(r"(?:^|/)(?:AndroidManifest\.xml$|res/(?:layout|navigation|xml|menu))")
_IN_XML = re.compile(r"""(?s)<!--.*?(?:-->|\Z)|(?:</?|=\s*+")(?P<name>\w*+(?>\.\w++)++)""")


def registration_edits(plan: Plan) -> Iterator[Edit]:
    for path in plain_files(plan.move):
        if f"/{posixpath.dirname(path)}".endswith("/META-INF/services"):
            yield from _service_edits(plan, path)
        elif path.endswith(".xml") and _ANDROID_XML.search(path):
            for found in _IN_XML.finditer(plan.move.text(path)):
                if found["name"]:
                    name = _new_android_name(plan, path, found["name"])
                    yield Edit(path, Span(*found.span("name")), name)


def _service_edits(plan: Plan, path: str) -> Iterator[Edit]:
    service, _, _ = posixpath.basename(path).partition("$")
    if _new_name(plan, service) != service:
        cause = f"it is named after its service; rename it for {_new_name(plan, service)} first"
        raise CannotMove.at(path, 1, cause)
    for provider in _PROVIDER.finditer(plan.move.text(path)):
        yield Edit(path, Span(*provider.span("name")), _new_name(plan, provider["name"]))


def _new_android_name(plan: Plan, path: str, name: str) -> str:
    """One that starts with a dot lies in the module's own package."""
    if not name.startswith("."):
        return _new_name(plan, name)
    builds = plan.before.builds
    for file in plan.changed:
        full_name = f"{plan.packages[file]}.{name.rpartition('.')[2]}"
        is_declared = any(owner.path == file for owner in plan.owners.get(full_name, ()))
        if is_declared and full_name.endswith(name) and builds.of(file) == builds.of(path):
            package = full_name.removesuffix(name)
            new_name = _new_name(plan, full_name)
            return new_name.removeprefix(package) if is_within(new_name, package) else new_name
    return name


def _new_name(plan: Plan, name: str) -> str:
    new_names = {plan.new_name(owner) for owner in plan.owners.get(name, ())}
    if len(new_names) == 1:
        return new_names.pop()
    return name

"""The packages that `module-info.java` exports and opens."""

import re
from collections.abc import Iterator

from archline.canonical.base.wording import quote
from archline.checker.languages.api import Span
from archline.checker.refactor.moving.move import Edit
from archline.checker.refactor.moving.rewriters.jvm.plan import Plan
from archline.checker.refactor.moving.rewriters.shared.headers import Header, Line
from archline.checker.refactor.moving.rewriters.shared.reading import refusal_at

_DIRECTIVE = re.compile(r"\b(?P<verb>exports|opens)\s++(?P<package>[\w.]++)(?P<rest>[^;{}]*+;)")


def module_info_edits(plan: Plan, path: str) -> Iterator[Edit]:
    """What was exported stays so. A package that was hidden does not come to be exported."""
    source = plan.source(path)
    header = Header(path, source.text)
    files = _files_of_module(plan, path)
    directives = list(_DIRECTIVE.finditer(source.code))
    listed = {(each["verb"], each["package"]) for each in directives}
    for directive in directives:
        verb, package, rest = directive.groups()
        members = [file for file in files if plan.packages[file] == package]
        new_packages = {plan.new_package(file) for file in members if _stays_in(plan, path, file)}
        unlisted = [each for each in sorted(new_packages) if (verb, each) not in listed]
        for new_package in [each for each in unlisted if each in map(plan.packages.get, files)]:
            _refuse_if_needed_outside(plan, path, directive, new_package)
            unlisted.remove(new_package)

        statement = Span(*directive.span())
        if members and package not in new_packages:
            if not unlisted:
                yield from header.without([statement])
                continue
            yield Edit(path, Span(*directive.span("package")), unlisted.pop(0))
        yield from header.among(
            [Line("", statement)], {each: f"{verb} {each}{rest}" for each in unlisted}
        )


def _files_of_module(plan: Plan, path: str) -> list[str]:
    builds = plan.before.builds
    files = [file for file in plan.packages if builds.of(file) == builds.of(path)]
    files = [file for file in files if not file.endswith("-info.java")]
    return [file for file in files if plan.is_built_with(path, file)]


def _stays_in(plan: Plan, path: str, file: str) -> bool:
    module = plan.after.builds.of(plan.move.new_path(path))
    is_in_module = plan.after.builds.of(plan.move.new_path(file)) == module
    return is_in_module and plan.will_be_built_with(path, file)


def _refuse_if_needed_outside(plan: Plan, path: str, directive: re.Match[str], hidden: str) -> None:
    builds = plan.before.builds
    outsiders = [file for file in plan.packages if builds.of(file) != builds.of(path)]
    for file, package in plan.changed.items():
        if package != hidden or plan.packages[file] != directive["package"]:
            continue
        if directive["verb"] == "opens" or any(file in plan.used_by(each) for each in outsiders):
            cause = f"{file} needs `{directive['verb']}`, which {quote(hidden)} does not have"
            raise refusal_at(plan.move, path, directive.start(), cause)

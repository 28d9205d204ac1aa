"""A package's `DESCRIPTION` and `NAMESPACE`."""

import re
from typing import NamedTuple

from archline.canonical.base.errors import InvalidInput
from archline.checker.languages.r.tokens import LEXER, Tokens
from archline.checker.languages.support.lexed_manifests import manifest_text, masked_if_sound

_FIELD = re.compile(r"([^\s:]+):(.*)")


class Namespace(NamedTuple):
    exports: set[str] | None  # None if they are not listed one by one
    imported_names: dict[str, str]  # each with its package
    imported_packages: list[str]  # of which it takes all names
    methods: set[str]  # the functions that S3 dispatch calls


def parse_description(data: bytes) -> dict[str, str]:
    fields: dict[str, list[str]] = {}
    lines: list[str] = []  # of the last field
    for number, line in enumerate(manifest_text(data).split("\n"), start=1):
        field = _FIELD.match(line)
        if not line.strip() or line.startswith("#"):
            continue
        if field:
            lines = fields[field[1]] = [field[2]]
        elif line[0] in " \t" and lines:
            lines.append(line)
        else:
            raise InvalidInput("the line is no `Field: value`, nor indented below one", number)
    return {name: " ".join(parts).strip() for name, parts in fields.items()}


def parse_namespace(data: bytes) -> Namespace:
    tokens = Tokens(masked_if_sound(LEXER, manifest_text(data)))
    exports: set[str] = set()
    namespace = Namespace(exports, {}, [], set())
    for place in tokens.places:
        if tokens.all[place + 1].kind != "(":
            continue
        directive = tokens.all[place].text
        arguments = tokens.arguments(place + 1)
        # A generic may be written `package::generic`.
        names = [tokens.all[each.value[-1]].text for each in arguments if not each.name]
        if directive in ("export", "exportMethods", "exportClasses"):
            exports.update(names)
        elif directive == "exportPattern":
            namespace = namespace._replace(exports=None)
        elif directive == "import":
            namespace.imported_packages.extend(names)
        elif directive in ("importFrom", "importMethodsFrom", "importClassesFrom") and names:
            namespace.imported_names.update(dict.fromkeys(names[1:], names[0]))
        elif directive == "S3method":
            namespace.methods.add("".join(names[2:]) or ".".join(names))
    return namespace

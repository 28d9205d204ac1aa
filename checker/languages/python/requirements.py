"""What one manifest says that its project is called, and what it requires."""

import ast
import posixpath
import re
import warnings
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.canonical.base.line_ends import text_to_lf
from archline.checker.files.paths import is_outside, joined
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.python.manifests import Manifest
from archline.checker.languages.python.text import decode_python
from archline.checker.languages.support.manifests import (
    Table,
    as_list,
    as_strings,
    as_table,
    read_manifest,
    string_at,
    value_at,
)


class Requirement(NamedTuple):
    name: str  # normalised
    # "any" names no source, so a project of that name in the repository meets it.
    source: Literal["any", "remote", "local"] = "any"
    folders: tuple[str, ...] = ()  # where a local one may be: its path, or a workspace's members


class Declaration(NamedTuple):
    name: str  # the project's own, normalised, or ""
    requirements: list[Requirement]


_NAMED = re.compile(
    r"(?P<name>\w[\w.-]*+)\s*+(?:\[[^]]*+\]\s*+)?(?:@\s*+(?P<url>\S++)|[<>=!~;(-]|\Z)"
)
_PROJECT_FOLDER = re.compile(r"file:/*+\$\{\w++\}/|\{root:uri\}/|file:(?://(?=\.))?")
_INCLUDE = re.compile(r"(?:-r|--requirement)[\s=]*+(\S++)")
_ARCHIVES = (".whl", ".zip", ".gz", ".bz2")
_SETUP_LISTS = ("install_requires", "extras_require", "tests_require")


def normalised(name: str) -> str:
    """A project's name or a module's, in a form in which the two can be compared."""
    return re.sub(r"[-_.]+", "_", name).lower()


def declaration_of(codebase: AnyCodebase, manifest: Manifest, folder: str) -> Declaration:
    """`folder` is the one that the manifest's paths start from."""
    match manifest.file_name:
        case "pyproject.toml":
            return _pyproject(manifest)
        case "setup.cfg":
            return _setup_cfg(manifest)
        case "setup.py":
            return _setup_script(manifest)
        case "Pipfile":
            tables = [manifest.toml.get("packages"), manifest.toml.get("dev-packages")]
            return Declaration("", list(_from_tables(tables, folder)))
    return Declaration("", _from_lines(_lines_with_includes(codebase, manifest.path), folder))


def script_requirements(metadata: Table, folder: str) -> list[Requirement]:
    """Those in a script's inline metadata, with uv's sources first."""
    sources = _from_tables([value_at(metadata, "tool", "uv", "sources")], folder)
    return [*sources, *_from_lines(as_strings(metadata.get("dependencies")), folder)]


def _pyproject(manifest: Manifest) -> Declaration:
    content = manifest.toml
    tools = content.get("tool")
    lists = [
        value_at(content, "project", "dependencies"),
        *as_table(value_at(content, "project", "optional-dependencies")).values(),
        *as_table(content.get("dependency-groups")).values(),
        *as_table(value_at(tools, "pdm", "dev-dependencies")).values(),
        value_at(tools, "uv", "dev-dependencies"),
        value_at(tools, "flit", "metadata", "requires"),
    ]
    tables = [
        value_at(tools, "uv", "sources"),
        value_at(tools, "poetry", "dependencies"),
        value_at(tools, "poetry", "dev-dependencies"),
    ]
    for group in as_table(value_at(tools, "poetry", "group")).values():
        tables.append(value_at(group, "dependencies"))

    members = as_strings(value_at(tools, "uv", "workspace", "members"))
    requirements = list(_from_tables(tables, manifest.folder, members))
    for lines in lists:
        requirements += _from_lines(as_strings(lines), manifest.folder)
    name = string_at(content, "project", "name") or string_at(tools, "poetry", "name")
    return Declaration(normalised(name), requirements)


def _setup_cfg(manifest: Manifest) -> Declaration:
    lists = [
        manifest.section("options").get("install_requires", ""),
        *manifest.section("options.extras_require").values(),
    ]
    lines = re.split("[;\n]", "\n".join(lists))
    name = manifest.section("metadata").get("name", "")
    return Declaration(normalised(name), _from_lines(lines, manifest.folder))


def _setup_script(manifest: Manifest) -> Declaration:
    """What is written as literals, in the call or in a variable. The script is never run."""
    try:
        text, _ = decode_python(manifest.data)
        with warnings.catch_warnings(action="ignore"):
            nodes = list(ast.walk(ast.parse(text)))
    except (InvalidInput, SyntaxError, ValueError, RecursionError, MemoryError):
        nodes = []  # such as Python 2's syntax; the lexer reports what is damaged
    variables: dict[str, ast.AST] = {}
    arguments: dict[str | None, ast.AST] = {}
    for node in nodes:
        match node:
            case ast.Assign(targets=[ast.Name(id=variable)], value=value):
                variables[variable] = value
            case ast.Call(func=ast.Name(id="setup") | ast.Attribute(attr="setup")):
                arguments.update((keyword.arg, keyword.value) for keyword in node.keywords)
    names = _strings_in([arguments.get("name")], variables)
    lines = _strings_in(map(arguments.get, _SETUP_LISTS), variables)
    return Declaration(normalised("".join(names)), _from_lines(lines, manifest.folder))


def _strings_in(values: Iterable[ast.AST | None], variables: dict[str, ast.AST]) -> list[str]:
    """The strings in some lists, sums and values of tables. Each variable is read once."""
    unread = dict(variables)
    strings = []
    pending = list(values)
    while pending:
        match pending.pop():
            case ast.Constant(value=str(text)):
                strings.append(text)
            case ast.Name(id=variable):
                pending.append(unread.pop(variable, None))
            case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Dict(values=items):
                pending += items
            case ast.BinOp(left=left, op=ast.Add(), right=right):
                pending += [right, left]
    return strings


def _lines_with_includes(codebase: AnyCodebase, path: str) -> list[str]:
    """The lines of a requirements file, and of those that it includes."""
    lines = []
    seen = {path}
    pending = [path]
    while pending:
        current = pending.pop()
        text = read_manifest(codebase, current, lambda data: decode(data, "replace")) or ""
        for line in text_to_lf(text).replace("\\\n", " ").split("\n"):
            include = _INCLUDE.match(line.strip())
            if not include:
                lines.append(line)
                continue
            included = joined(posixpath.dirname(current), include[1])
            if included not in seen and codebase.tree.has(included):
                seen.add(included)
                pending.append(included)
    return lines


def _from_lines(lines: Iterable[str], folder: str) -> list[Requirement]:
    requirements = []
    for line in lines:
        requirement = _from_line(re.sub(r"(?:^|\s)#.*", "", line).strip(), folder)
        if requirement:
            requirements.append(requirement)
    return requirements


def _from_line(line: str, folder: str) -> Requirement | None:
    """The requirement in `a>=1`, `a @ URL`, `./a` or `-e URL#egg=a`."""
    unflagged = re.sub(r"\A(?:-e|--editable)[\s=]*+", "", line)
    if not unflagged or unflagged.startswith("-"):
        return None
    named = _NAMED.match(unflagged)
    if named and named["url"]:
        return _at(named["name"], named["url"], folder)
    if named and unflagged == line:
        return Requirement(normalised(named["name"]))
    place, _, fragment = unflagged.split()[0].partition("#")
    place, _, _ = place.partition("[")
    egg = re.search(r"egg=([\w.-]++)", fragment)
    if egg:
        return _at(egg[1], place, folder)
    _, _, last_part = place.rstrip("/").rpartition("/")
    return _at(re.split(r"\.git|@|-[0-9]", last_part)[0], place, folder)


def _from_tables(
    tables: Iterable[object], folder: str, members: Iterable[str] = ()
) -> Iterator[Requirement]:
    """The requirements in tables of sources by name, as Poetry, uv and Pipenv have them."""
    member_folders = tuple(joined(folder, member) for member in members)
    for table in tables:
        for name, value in as_table(table).items():
            for source in as_list(value) or [value]:
                if string_at(source, "path"):
                    yield _at(name, string_at(source, "path"), folder)
                elif value_at(source, "workspace"):
                    yield Requirement(normalised(name), "local", member_folders)
                elif as_table(source).keys() & {"git", "url", "index"}:
                    yield Requirement(normalised(name), "remote")
                else:
                    yield Requirement(normalised(name))


def _at(name: str, place: str, folder: str) -> Requirement:
    """The requirement of what is at a path or a URL."""
    prefix = _PROJECT_FOLDER.match(place)
    if prefix:
        place = place[prefix.end() :]
    if place.startswith("/"):
        return Requirement(normalised(name))  # on some machine, this may be the repository
    path = joined(folder, place.replace("\\", "/").rstrip(";"))
    if ":" in place or is_outside(path) or path.endswith(_ARCHIVES):
        return Requirement(normalised(name), "remote")
    return Requirement(normalised(name), "local", (path,))

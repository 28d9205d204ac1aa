"""`move`: each import leads to the same file afterwards, unless the move is refused or says so.

It reaches each rewriter, and the editing of manifests, diagrams and matrices.
An input is a line with the source and the destination, and then some packed files.
"""

import codecs
import posixpath
from collections.abc import Iterator

from archline.canonical.base.errors import ArchlineError
from archline.checker.files.paths import is_outside, joined
from archline.checker.languages.api import Target
from archline.checker.languages.parsed_files import support_for
from archline.checker.languages.registry import MOVABLE, language_of
from archline.checker.languages.scanner import Scanner
from archline.checker.refactor.moving.move import CannotMove, Move
from archline.checker.refactor.moving.plan import MovePlan, plan_move
from targets import Target as FuzzTarget
from targets._checking import project_of
from targets._seeds import PROJECT, packed, strings_in_tests, unpacked

_MOST_BYTES_IN_A_SEED = 2000
_BY_PATH = ("typescript", "dart", "gdscript")  # no statement of theirs is added or taken out

# A small project in each language, with a move. The tests' strings are tried in its last file.
_PROJECTS = {
    "python": (
        "stock/count.py orders/tally.py",
        {
            "a.mmd": b"flowchart LR\n%% archline: refs a=stock/count.py\na --> b",
            "stock/__init__.py": b"",
            "stock/count.py": b"from . import unit",
            "stock/unit.py": b"",
            "orders/__init__.py": b"",
            "orders/main.py": b"import stock.count\nstock.count.N",
        },
    ),
    "typescript": (
        "src/a.ts src/x/b.ts",
        {
            "package.json": b'{"name":"p","main":"src/a.ts","imports":{"#*":"./src/*.ts"}}',
            "tsconfig.json": b'{"compilerOptions":{"paths":{"@/*":["./src/*"]}}}',
            "src/a.ts": b"import './main'",
            "src/main.ts": b"import '@/a'\nimport '#a'",
        },
    ),
    "go": (
        "kiln oven",
        {
            "go.mod": b"module pot.example/m",
            "kiln/k.go": b"package kiln\nfunc Fire() {}",
            "main.go": b'package main\nimport "pot.example/m/kiln"\nvar a = kiln.Fire',
        },
    ),
    "java": (
        "src/pot/kiln/Oven.java src/pot/heat/Oven.java",
        {
            "src/pot/kiln/Oven.java": b"package pot.kiln;\npublic class Oven { int max; }",
            "src/pot/kiln/Clay.java": b"package pot.kiln;\nclass Clay extends Oven {}",
        },
    ),
    "kotlin": (
        "src/pot/kiln/Oven.kt src/pot/heat/Oven.kt",
        {
            "src/pot/kiln/Oven.kt": b"package pot.kiln\nclass Oven\nfun fire() {}",
            "src/pot/kiln/Clay.kt": b"package pot.kiln\nval a = Oven()",
        },
    ),
    "csharp": (
        "Pot/Kiln/Oven.cs Pot/Heat/Oven.cs",
        {
            "Pot/Pot.csproj": b'<Project Sdk="Microsoft.NET.Sdk"></Project>',
            "Pot/Kiln/Oven.cs": b"namespace Pot.Kiln;\npublic class Oven {}",
            "Pot/A.cs": b"using Pot.Kiln;\nclass A { Oven a; }",
        },
    ),
    "dart": (
        "lib/cart lib/sales",
        {
            "pubspec.yaml": b"name: shop",
            "lib/cart/cart.dart": b"import '../main.dart';",
            "lib/main.dart": b"import 'package:shop/cart/cart.dart';",
        },
    ),
    "gdscript": (
        "actors/mole.gd rat.gd",
        {
            "project.godot": b'[autoload]\nBoss="*res://actors/mole.gd"',
            "actors/mole.gd": b"class_name Mole",
            "map.gd": b'extends "res://actors/mole.gd"',
        },
    ),
}


def move(data: bytes) -> None:
    first_line, _, rest = data.partition(b"\n")
    source, _, destination = first_line.decode(errors="replace").partition(" ")
    source = joined("", source)
    destination = joined("", destination)
    if is_outside(source) or "\0" in destination:
        return  # the command line lets neither through
    files = unpacked(rest)
    plan = _planned(files, source, destination)
    if plan is None:
        return
    moved = {plan.move.new_path(path): content for path, content in (files | plan.edited).items()}
    assert len(moved) == len(files)
    assert moved.keys().isdisjoint(plan.created)
    _compare_imports(plan.move, project_of(moved | plan.created).scanner)
    if rest.isascii() and not any(each in rest for each in (b"\r", b"\0", b"coding")):
        _compare_with_windows(files, plan)


def _planned(files: dict[str, bytes], source: str, destination: str) -> MovePlan | None:
    """None if it is refused."""
    try:
        plan = plan_move(project_of(files), source, destination, lambda project: [])
    except CannotMove:
        return None
    except ArchlineError as error:
        assert any(path in str(error) for path in files), "it names no file"
        return None
    "".join([*plan.to_check, *(each.line for each in plan.mentions)]).encode()
    return plan


def _compare_imports(move: Move, after: Scanner) -> None:
    for path in move.source_files:
        new_path = move.new_path(path)
        language = move.language_of(path)
        assert move.before.parsed(path).fault or not after.parsed(new_path).fault
        if language in _BY_PATH:
            old = _files_by_import(move.before, language, path)
            new = _files_by_import(after, language, new_path)
            assert len(old) == len(new)
            for old_files, new_files in zip(old, new, strict=True):
                assert not old_files or set(map(move.new_path, old_files)) == new_files
        elif language != "go":  # where a file may leave a package whose importers do not use it
            used = set(map(move.new_path, _files_imported(move.before, path)))
            assert used <= _files_in_use(after, new_path)


def _files_by_import(scanner: Scanner, language: str, path: str) -> list[set[str]]:
    resolver = support_for(language).resolver(scanner.codebase_of(language))
    return [_files_of(resolver.resolve(path, each)) for each in scanner.parsed(path).imports]


def _files_of(targets: list[Target]) -> set[str]:
    return {target.name for target in targets if target.kind == "file"}


def _files_imported(scanner: Scanner, path: str) -> set[str]:
    """Less the `__init__.py` that a name only passes through."""
    files = {found.target for found in scanner.imports_of(path) if found.kind == "file"}
    return {file for file in files if not file.endswith("__init__.py")}


def _files_in_use(scanner: Scanner, path: str) -> set[str]:
    files = {path, *scanner.companions(path)}
    for found in scanner.imports_of(path):
        files.add(found.target)
        if found.target.endswith("__init__.py"):
            files |= _files_imported(scanner, found.target)
    return files


def _compare_with_windows(files: dict[str, bytes], plan: MovePlan) -> None:
    """Source files with a BOM and CRLF get the same edits, and keep both."""

    def as_on_windows(files: dict[str, bytes]) -> dict[str, bytes]:
        saved = dict(files)
        for path in filter(language_of, files):
            saved[path] = codecs.BOM_UTF8 + files[path].replace(b"\n", b"\r\n")
        return saved

    other = _planned(as_on_windows(files), plan.move.source, plan.move.destination)
    assert other is not None
    assert other.edited.keys() == plan.edited.keys()
    for path, content in as_on_windows(plan.edited).items():
        assert other.edited[path] == content or b"\n" not in files[path]


def _seeds() -> Iterator[bytes]:
    for language, (line, files) in _PROJECTS.items():
        yield _input(line, files)
        *_, last = files
        for text in strings_in_tests(f"tests/checker/refactor/moving/test_{language}.py"):
            if b"\n" in text:
                yield _input(line, files | {last: text})
    yield from _moves_in_cases()


def _moves_in_cases() -> Iterator[bytes]:
    """In each small case, the folder of one source file moves."""
    for case in sorted(PROJECT.glob("tests/cases/imports/*")):
        files = {}
        for file in sorted(case.rglob("*")):
            if file.is_file() and file.name != "expected.json":
                files[file.relative_to(case).as_posix()] = file.read_bytes()
        sources = [path for path in files if language_of(path) in MOVABLE and "/" in path]
        if sources and len(packed(files)) <= _MOST_BYTES_IN_A_SEED:
            folder = posixpath.dirname(sources[-1])
            yield _input(f"{folder} {folder}x", files)


def _input(line: str, files: dict[str, bytes]) -> bytes:
    return f"{line}\n".encode() + packed(files)


TARGETS = {"move": FuzzTarget(move, _seeds)}

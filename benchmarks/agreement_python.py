"""How well the Python scanner agrees with `ast` and with grimp. Exits 1 on any difference.

    agreement_python.py stdlib [PYTHON]      every file of that interpreter's standard library
    agreement_python.py django WHEEL PYTHON  module pairs; that interpreter must have grimp

The other interpreter runs this file too, so archline is imported only where it is used.
"""

import ast
import json
import re
import subprocess
import sys
import sysconfig
import tempfile
import time
import warnings
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

_RUNS = 9
_GRIMP = """
import grimp, json
graph = grimp.build_graph("django", cache_dir=None)
imported_by = graph.find_modules_directly_imported_by
print(json.dumps([[a, b] for a in graph.modules for b in imported_by(a)]))
"""


def by_ast(data: bytes) -> list[list[Any]] | None:
    """The line, name and members of each import, or None for a file that does not parse."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(data)
    except (SyntaxError, ValueError):
        return None
    found: list[list[Any]] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            found += [[node.lineno, alias.name, []] for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            members = [alias.name for alias in node.names if alias.name != "*"]
            found.append([node.lineno, "." * node.level + (node.module or ""), members])
    return sorted(found)


def by_lexer(data: bytes) -> list[list[Any]] | None:
    from archline.checker.languages.python import SUPPORT

    parsed = SUPPORT.read(_without_calls(data), ".py")
    if parsed.fault:
        return None
    return sorted([one.line, one.name, one.detail] for one in parsed.imports)


def _without_calls(data: bytes) -> bytes:
    """The source with no call that imports, since `ast` and grimp list only statements."""
    return re.sub(rb"(import_module|__import__)\(", rb"\1_(", data)


def standard_library() -> list[Path]:
    files = Path(sysconfig.get_path("stdlib")).rglob("*.py")
    return sorted(file for file in files if "site-packages" not in file.parts)


def _output_of(*command: str, cwd: str | None = None) -> Any:
    return json.loads(subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, check=True).stdout)


def _compare_stdlib(python: str = sys.executable) -> bool:
    wanted = _output_of(python, __file__, "parse")
    got = {file: by_lexer(Path(file).read_bytes()) for file in wanted}
    valid = [file for file in wanted if wanted[file] is not None]
    different = [file for file in valid if got[file] != wanted[file]]
    invalid = [file for file in wanted if wanted[file] is None]
    for file in different:
        print("differs:", file)
    imports = sum(len(wanted[file]) for file in valid)
    print(f"{len(valid)} files, {imports} imports: {len(different)} files differ")
    reported = [file for file in invalid if got[file] is None]
    print(f"{len(invalid)} more do not parse; the lexer reports {len(reported)} of them")
    return not different


def _best_ms(work: Callable[[], object]) -> float:
    times = []
    for _ in range(_RUNS):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times) * 1000


def _compare_django(wheel: str, python: str) -> bool:
    from archline.checker.files.tree import MemoryTree
    from archline.checker.languages.api import Codebase
    from archline.checker.languages.python import SUPPORT

    with zipfile.ZipFile(wheel) as archive, tempfile.TemporaryDirectory() as folder:
        files = {name: _without_calls(archive.read(name)) for name in archive.namelist()}
        archive.extractall(folder)
        wanted = set(map(tuple, _output_of(python, "-c", _GRIMP, cwd=folder)))
    paths = sorted(path for path in files if path.endswith(".py"))

    def lex() -> dict[str, Any]:
        return {path: SUPPORT.read(files[path], ".py") for path in paths}

    parsed = lex()
    codebase = Codebase(
        tree=MemoryTree(files),
        paths=paths,
        parsed=parsed.__getitem__,
        include_dirs=(),
        report_unreadable=print,
    )

    def resolve() -> list[Any]:
        resolver = SUPPORT.resolver(codebase)
        found = []
        for path in paths:
            for written in parsed[path].imports:
                found += [(path, target) for target in resolver.resolve(path, written)]
        return found

    got = set()
    unresolved = 0
    for path, target in resolve():
        if target.kind == "file":
            got.add((_module_name(path), _module_name(target.name)))
        elif target.kind == "unresolved":
            unresolved += 1
    for pair in sorted(got - wanted):
        print("only archline:", *pair)
    for pair in sorted(wanted - got):
        print("only grimp:", *pair)
    unreadable = [path for path in paths if parsed[path].fault]
    print(f"{len(paths)} files, {len(unreadable)} unreadable, {unresolved} imports unresolved")
    print(f"module pairs: archline {len(got)}, grimp {len(wanted)}, in common {len(got & wanted)}")
    times = f"lexing {_best_ms(lex):.0f} ms, resolving {_best_ms(resolve):.0f} ms"
    print(f"CPU, best of {_RUNS}: {times}")
    return got == wanted


def _module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["parse"]:
            print(json.dumps({str(f): by_ast(f.read_bytes()) for f in standard_library()}))
        case ["stdlib", *python] if len(python) < 2:
            sys.exit(not _compare_stdlib(*python))
        case ["django", wheel, interpreter]:
            sys.exit(not _compare_django(wheel, interpreter))
        case _:
            sys.exit(__doc__)

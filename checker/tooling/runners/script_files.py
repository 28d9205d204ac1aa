"""A script of the repository's own. Shell is read as such, and Python for what it runs."""

import ast
import re
import shlex
import warnings
from collections.abc import Iterator
from functools import lru_cache

from archline.checker.tooling.files import Files
from archline.checker.tooling.steps import Script, Steps, Unseen

_SHELL_SUFFIXES = (".sh", ".bash", ".zsh", ".ps1", ".bat", ".cmd")
_RUNS = re.compile(r"run|run_always|call|check_call|check_output|system|Popen|_?run_\w+|_run|sh")


def script_steps(files: Files, path: str, folder: str) -> Steps:
    text = files.text(path)
    first_line = text.partition("\n")[0]
    is_plain = "." not in path.rpartition("/")[2] and not first_line.startswith("#!")
    if is_plain or path.endswith(_SHELL_SUFFIXES) or re.match(r"#!.*sh\b", first_line):
        yield Script(path, text, folder)
        return
    yield Unseen(path, path, text)
    if path.endswith(".py") or "python" in first_line:
        for command in commands_in(parse_python(files, path)):
            yield Script(path, command, folder)


@lru_cache(maxsize=16)  # each session of a noxfile may have a step of its own
def parse_python(files: Files, path: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):  # about the user's escapes
            module = ast.parse(files.text(path))
        for node in ast.walk(module):
            if isinstance(node, ast.Constant):
                str(node.value)  # Python refuses to spell out a huge number
        return module
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        files.note_unreadable(path, files.text(path))
        return ast.Module([], [])


def commands_in(code: ast.AST) -> Iterator[str]:
    """What calls such as `session.run("ruff", "check")` and `subprocess.run([...])` run."""
    for call in ast.walk(code):
        if not isinstance(call, ast.Call) or not _RUNS.fullmatch(name_of(call.func)):
            continue
        if any(keyword.arg == "success_codes" for keyword in call.keywords):
            continue
        arguments = call.args
        if arguments and isinstance(arguments[0], ast.List | ast.Tuple):
            arguments = arguments[0].elts
        words = [_word(argument) for argument in arguments]
        if len(words) == 1:
            yield words[0]
        else:
            yield shlex.join(words)


def name_of(node: ast.AST) -> str:
    """`run` for `run` and for `session.run`."""
    if isinstance(node, ast.Attribute):
        return node.attr
    if isinstance(node, ast.Name):
        return node.id
    return ""


def _word(node: ast.AST) -> str:
    if isinstance(node, ast.Constant):
        return str(node.value)
    if isinstance(node, ast.JoinedStr):
        return "".join(map(_word, node.values))
    return "${computed}"

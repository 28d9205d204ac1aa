"""nox's sessions and invoke's tasks, which are Python functions."""

import ast
import posixpath
import re

from archline.checker.tooling.runners.call import Call
from archline.checker.tooling.runners.script_files import commands_in, name_of, parse_python
from archline.checker.tooling.shell import operands, option_value
from archline.checker.tooling.steps import Script, Steps
from archline.checker.tooling.worklist import Worklist


def nox_steps(call: Call) -> Steps:
    path = call.files.nearest(call.folder, option_value(call.arguments, "-f") or "noxfile.py")
    if path is None:
        yield call.unseen()
        return
    module = parse_python(call.files, path)
    sessions = {}
    for function in _functions(module):
        for decorator in function.decorator_list:
            if name_of(getattr(decorator, "func", decorator)) == "session":
                sessions[_session_name(decorator) or function.name] = function.name
    chosen = operands(call.arguments, "-f", "-p", "--python", "-t", "-k")
    if not chosen or any("$" in name for name in chosen):
        chosen = _default_sessions(module) or list(sessions)
    names = [sessions.get(re.sub(r"-\d.*|\(.*", "", name), "") for name in chosen]
    if "" in names:
        yield call.unseen()
    yield from _function_steps(path, module, names)


def invoke_steps(call: Call) -> Steps:
    path = call.files.nearest(call.folder, "tasks.py")
    yield call.unseen()  # a task may come from another module
    if path is not None:
        names = [name.replace("-", "_") for name in operands(call.arguments)]
        yield from _function_steps(path, parse_python(call.files, path), names)


def _function_steps(path: str, module: ast.Module, names: list[str]) -> Steps:
    functions = {function.name: function for function in _functions(module)}
    called = Worklist(names)
    for name in called:
        if name not in functions:
            continue
        yield Script(path, "", posixpath.dirname(path), name)  # it is reached, even if it is empty
        for command in commands_in(functions[name]):
            yield Script(path, command, posixpath.dirname(path), name)
        used = {name_of(node) for node in ast.walk(functions[name])}
        called.add(sorted(used & functions.keys()))


def _functions(module: ast.Module) -> list[ast.FunctionDef]:
    return [statement for statement in module.body if isinstance(statement, ast.FunctionDef)]


def _session_name(decorator: ast.expr) -> str:
    for keyword in getattr(decorator, "keywords", ()):
        if keyword.arg == "name" and isinstance(keyword.value, ast.Constant):
            return str(keyword.value.value)
    return ""


def _default_sessions(module: ast.Module) -> list[str]:
    """What `nox.options.sessions` lists."""
    for statement in module.body:
        if isinstance(statement, ast.Assign) and name_of(statement.targets[0]) == "sessions":
            nodes = ast.walk(statement.value)
            return [str(node.value) for node in nodes if isinstance(node, ast.Constant)]
    return []

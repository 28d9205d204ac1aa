"""Task runners whose tasks are a table of names."""

import posixpath
import re
import shlex

from archline.checker.languages.support.manifests import as_list, as_table, value_at
from archline.checker.tooling.files import is_true
from archline.checker.tooling.runners.call import Call
from archline.checker.tooling.shell import operands
from archline.checker.tooling.steps import Script, Steps

# By program: each file, and then the keys that lead to its tasks. `*` stands for any key.
TASK_TABLES = {
    "composer": ("composer.json scripts",),
    "deno": ("deno.json tasks",),
    "hatch": ("pyproject.toml tool hatch envs * scripts", "hatch.toml envs * scripts"),
    "melos": ("melos.yaml scripts", "pubspec.yaml melos scripts"),
    "mise": ("mise.toml tasks", ".mise.toml tasks", ".config/mise.toml tasks"),
    "pdm": ("pyproject.toml tool pdm scripts",),
    "pipenv": (),
    "pixi": ("pixi.toml tasks", "pixi.toml feature * tasks", "pyproject.toml tool pixi tasks"),
    "poe": ("pyproject.toml tool poe tasks",),
    "task": ("Taskfile.yml tasks", "Taskfile.yaml tasks", "pyproject.toml tool taskipy tasks"),
}
_COMMAND_KEYS = ("cmd", "cmds", "command", "run", "shell", "exec", "composite", "sequence", "steps")
_TASK_KEYS = ("deps", "depends", "depends-on", "depends_on", "dependencies", "task", "ref")
_SUBCOMMANDS = ("run", "run-script", "task")


def task_table_steps(call: Call) -> Steps:
    words = operands(call.arguments, "-e", "--environment")
    names = [word for word in words if word not in _SUBCOMMANDS]
    if call.program == "hatch":
        names = [name.rpartition(":")[2] for name in names if not name.startswith("+")]
    is_found = False
    for place in TASK_TABLES[call.program]:
        file, *keys = place.split()
        path = call.files.nearest(call.folder, file)
        if path is None:
            continue
        for tasks in _tables_at(call.files.table(path), keys):
            for name in names[:1] or ["default"]:
                if name in tasks:
                    is_found = True
                    yield from _task_steps(call.program, path, name, tasks)
    if not is_found and names and words[0] == "run":  # it runs any program, too
        start = call.arguments.index(words[1])
        command = shlex.join([names[0], *call.arguments[start + 1 :]])
        yield call.caller._replace(text=command, folder=call.folder)
    elif not is_found:
        yield call.unseen()


def _tables_at(table: object, keys: list[str]) -> list[dict[str, object]]:
    tables = [as_table(table)]
    for key in keys:
        inner: list[object] = []
        for each in tables:
            inner += each.values() if key == "*" else [each.get(key)]
        tables = [as_table(each) for each in inner]
    return tables


def _task_steps(program: str, path: str, name: str, tasks: dict[str, object]) -> Steps:
    folder = posixpath.dirname(path)
    parts = [tasks[name]]
    seen = set()
    for part in parts:  # it grows as lists and tables are opened
        if id(part) in seen or is_true(value_at(part, "ignore_error")):
            continue
        seen.add(id(part))
        parts += as_list(part)
        parts += [value_at(part, key) for key in _COMMAND_KEYS + _TASK_KEYS if value_at(part, key)]
        if isinstance(part, str):
            text = re.sub(r"\{\{[^{}]*\}\}", "${value}", part.lstrip("@"))
            if text.partition(" ")[0] in tasks and text.partition(" ")[0] != name:
                yield Script(path, f"{program} run {text}", folder, name)
            elif not text.startswith("-"):  # with which hatch lets it fail
                yield Script(path, text, folder, name)

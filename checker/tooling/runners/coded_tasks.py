"""Task runners whose tasks are code in a language that is not parsed here.

A task is taken to be the line that declares it and those indented below. Each string or symbol in
them may be a command or another task.
"""

import posixpath
import re
from functools import lru_cache
from typing import NamedTuple

from archline.checker.tooling.runners.call import Call
from archline.checker.tooling.shell import operands
from archline.checker.tooling.steps import Script, Steps, Unseen


class _Runner(NamedTuple):
    files: str  # globs for their names, with spaces between them
    declaration: str  # a pattern for the start of a task, whose one group is its name


CODED_TASKS = {
    "bb": _Runner("bb.edn", r"(?<![\w:.-])([\w:.-]++)(?: ++[{(]|$)"),
    "grunt": _Runner("Gruntfile.*", r"registerTask\(.([\w:.-]++)"),
    "gulp": _Runner("gulpfile.*", r"(?:task\(.|function )([\w:.-]++)"),
    "mix": _Runner("mix.exs", r"""^\s*+"?([\w.:-]+)"?: """),
    "rake": _Runner("Rakefile *.rake", r"""task[ (]++[:"']?([\w-]++)"""),
    "sbt": _Runner("build.sbt", r'addCommandAlias\("([^"]++)"'),
}
_MOST_TASKS_ON_A_LINE = 20
_NOT_RUN = re.compile(r'^\s*+(?:#|//|;).*|:doc "[^"]*"')
_MENTION = re.compile(
    r""" "([^"]++)" | '([^']++)' | %[iw]\[([^][]*+)\] | %\{(.*+) | (?<![\w:]):(\w++) """, re.X
)


def coded_task_steps(call: Call) -> Steps:
    for name in operands(call.arguments) or ["default"]:
        # It is looked for in every file, so it leads to the same whoever calls it.
        if (call.program, name) not in call.files.followed_tasks:
            call.files.followed_tasks.add((call.program, name))
            yield from _task_steps(call, name)
    yield call.unseen()


def _task_steps(call: Call, name: str) -> Steps:
    runner = CODED_TASKS[call.program]
    declared_name = name
    if call.program == "rake":
        declared_name = name.rpartition(":")[2]  # its namespace stands on another line
    for glob in runner.files.split():
        for path in call.files.named(glob):
            task = "\n".join(_tasks_in(call.files.text(path), runner).get(declared_name, ()))
            if task:
                yield Unseen(path, f"the task {name} of {path}", task)
            for mention in _MENTION.finditer(task):
                words = "".join(mention.groups(""))
                script = Script(path, words, posixpath.dirname(path), name)
                yield script
                yield script._replace(text=f"{call.program} {words.replace(';', ' ')}")


@lru_cache(maxsize=1024)  # each name is looked for in every file
def _tasks_in(text: str, runner: _Runner) -> dict[str, list[str]]:
    """The lines of each task, by its name."""
    declaration = re.compile(runner.declaration)
    tasks: dict[str, list[str]] = {}
    depths: dict[str, int] = {}  # of the declarations that the line is inside
    for written in text.split("\n"):
        line = _NOT_RUN.sub("", written)
        if not line.strip():
            continue
        indent = len(line) - len(line.lstrip())
        depths = {name: depth for name, depth in depths.items() if depth < indent}
        for name in declaration.findall(line)[:_MOST_TASKS_ON_A_LINE]:
            depths.setdefault(name, indent)
        for name in depths:
            tasks.setdefault(name, []).append(line)
    return tasks

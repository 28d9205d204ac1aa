"""Task runners whose tasks are code in a language that is not parsed here.

A task is taken to be the line that declares it and those indented below. Each string or symbol in
them may be a command or another task.
"""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.checker.tooling.runners.call import Call
from archline.checker.tooling.shell import operands
from archline.checker.tooling.steps import Script, Steps, Unseen


class _Runner(NamedTuple):
    files: str  # globs for their names, with spaces between them
    declaration: str  # a pattern for the start of a task, in which NAME stands for its name


CODED_TASKS = {
    "bb": _Runner("bb.edn", r"(?<![\w:-])NAME(?: +[{(]|$)"),
    "grunt": _Runner("Gruntfile.*", r"registerTask\(.NAME\W"),
    "gulp": _Runner("gulpfile.*", r"(?:task\(.|function )NAME\W"),
    "mix": _Runner("mix.exs", r"""^\s*"?NAME"?: """),
    "rake": _Runner("Rakefile *.rake", r"""task[ (]+[:"']?NAME\b"""),
    "sbt": _Runner("build.sbt", r'addCommandAlias\("NAME"'),
}
_NOT_RUN = re.compile(r'^\s*(?:#|//|;).*|:doc "[^"]*"')
_MENTION = re.compile(
    r""" "([^"]++)" | '([^']++)' | %[iw]\[([^]]*+)\] | %\{(.*+) | (?<![\w:]):(\w++) """, re.X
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
    for glob in runner.files.split():
        for path in call.files.named(glob):
            task = "\n".join(_lines_of_task(call.files.text(path), runner, name, call.program))
            if task:
                yield Unseen(path, f"the task {name} of {path}", task)
            for mention in _MENTION.finditer(task):
                words = "".join(mention.groups(""))
                script = Script(path, words, posixpath.dirname(path), name)
                yield script
                yield script._replace(text=f"{call.program} {words.replace(';', ' ')}")


def _lines_of_task(text: str, runner: _Runner, name: str, program: str) -> Iterator[str]:
    if program == "rake":
        name = name.rpartition(":")[2]  # its namespace stands on another line
    if name not in text:
        return
    declaration = re.compile(runner.declaration.replace("NAME", re.escape(name)))
    depth = None  # of the declaration, while inside the task
    for written in text.split("\n"):
        line = _NOT_RUN.sub("", written)
        indent = len(line) - len(line.lstrip())
        if depth is not None and line.strip() and indent <= depth:
            depth = None
        if depth is None and declaration.search(line):
            depth = indent
        if depth is not None:
            yield line

"""`docker build`, which runs the `RUN` lines of a Dockerfile."""

import posixpath
import re

from archline.checker.files.paths import joined
from archline.checker.tooling.runners.call import Call
from archline.checker.tooling.shell import option_value
from archline.checker.tooling.steps import Script, Steps

_RUN = re.compile(r"^RUN +(?:--\S+ +)*(.*)", re.M)


def image_steps(call: Call) -> Steps:
    if "build" not in call.arguments[:2]:
        if {"run", "exec", "up", "bake"} & set(call.arguments):
            yield call.unseen()
        return
    name = option_value(call.arguments, "-f", "--file") or joined(call.arguments[-1], "Dockerfile")
    path = call.files.nearest(call.folder, name)
    if path is None:
        yield call.unseen()
        return
    for line in _RUN.findall(call.files.text(path).replace("\\\n", " ")):
        yield Script(path, line, posixpath.dirname(path))

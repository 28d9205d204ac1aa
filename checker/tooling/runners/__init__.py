"""The programs that run commands which stand in some other file, by name."""

from collections.abc import Callable

from archline.checker.tooling.runners.call import Call
from archline.checker.tooling.runners.coded_tasks import CODED_TASKS, coded_task_steps
from archline.checker.tooling.runners.containers import image_steps
from archline.checker.tooling.runners.make import just_steps, make_steps
from archline.checker.tooling.runners.node import (
    lint_staged_steps,
    package_steps,
    parallel_steps,
    workspace_steps,
)
from archline.checker.tooling.runners.pre_commit import pre_commit_steps
from archline.checker.tooling.runners.python_tasks import invoke_steps, nox_steps
from archline.checker.tooling.runners.task_tables import TASK_TABLES, task_table_steps
from archline.checker.tooling.runners.tox import tox_steps
from archline.checker.tooling.steps import Steps

RUNNERS: dict[str, Callable[[Call], Steps]] = {
    "just": just_steps,
    "nox": nox_steps,
    "tox": tox_steps,
    **dict.fromkeys(("make", "gmake"), make_steps),
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun", "nr"), package_steps),
    **dict.fromkeys(("npm-run-all", "run-s", "run-p", "concurrently"), parallel_steps),
    **dict.fromkeys(("turbo", "nx", "lerna"), workspace_steps),
    **dict.fromkeys(("lint-staged", "nano-staged"), lint_staged_steps),
    **dict.fromkeys(("pre-commit", "pre_commit", "prek"), pre_commit_steps),
    **dict.fromkeys(("docker", "podman"), image_steps),
    **dict.fromkeys(("invoke", "inv"), invoke_steps),
    **dict.fromkeys(CODED_TASKS, coded_task_steps),
    **dict.fromkeys(TASK_TABLES, task_table_steps),
}

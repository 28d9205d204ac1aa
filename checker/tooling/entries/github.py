"""GitHub's workflows and local actions. Gitea and Forgejo have the same format."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from archline.checker.files.paths import joined
from archline.checker.languages.support.manifests import (
    Table,
    as_list,
    as_table,
    string_at,
    value_at,
)
from archline.checker.tooling.entries.expressions import Values, tox_setting, variants_of
from archline.checker.tooling.files import Files, is_never, is_true, strings_in
from archline.checker.tooling.stand_ins import ACTIONS
from archline.checker.tooling.steps import Script, Steps, Unseen

_FOLDERS = (".github/workflows", ".gitea/workflows", ".forgejo/workflows")
_EVENTS_OF_A_CHANGE = {"push", "pull_request", "pull_request_target", "merge_group", "workflow_run"}
_PREPARES_ONLY = re.compile(r"setup|install|cache|checkout|upload|download|toolchain", re.I)
_HOLDS_COMMANDS = re.compile(r"(?:command|cmd|script|\brun)s?$")
_TESTED_STEP = re.compile(r"steps(?:\.|\[')([\w*-]++)(?:'\])?\.outcome")
_R_CALL = re.compile(r"^[^#\n]*?\b(\w++::\w+)", re.M)
_SHIPS_ONLY = re.compile(r"release|publish|deploy", re.I)
_MOST_STEPS = 20_000  # from one file, whose aliases may repeat them
_DEEPEST = 20  # of actions and workflows that use each other


def github_steps(files: Files) -> Steps:
    reader = _Reader(files)
    for folder in _FOLDERS:
        for path in files.inside(folder):
            is_workflow = posixpath.dirname(path) == folder and path.endswith((".yml", ".yaml"))
            if is_workflow and _runs_on_changes(files.table(path).get("on")):
                yield from reader.workflow(path, {})


def _runs_on_changes(triggers: object) -> bool:
    events = {*strings_in(triggers), *as_table(triggers)}
    push = as_table(value_at(triggers, "push"))
    if "tags" in push and not {"branches", "branches-ignore"} & set(push):
        events.remove("push")
    return bool(events & _EVENTS_OF_A_CHANGE)


class _Reader:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._called: set[tuple[str, str]] = set()
        self._open: list[str] = []  # the actions and workflows that are being read
        self._step_counts: Counter[str] = Counter()

    def workflow(self, path: str, inputs: Values) -> Steps:
        workflow = self._files.table(path)
        defaults = _defaults(value_at(workflow, "on", "workflow_call", "inputs"))
        for job in map(as_table, as_table(workflow.get("jobs")).values()):
            if is_never(job.get("if")) or is_true(job.get("continue-on-error")):
                continue
            values = {**defaults, **inputs, **_matrix_of(job)}
            values |= _named("env", workflow.get("env")) | _named("env", job.get("env"))
            folder = _default_folder(job) or _default_folder(workflow)
            if "uses" in job:
                yield from self._used(path, job, values)
            yield from self._steps(path, job.get("steps"), values, folder)

    def _steps(self, path: str, steps: object, values: Values, folder: str) -> Steps:
        for step in map(as_table, as_list(steps)):
            self._step_counts[path] += 1
            if self._step_counts[path] > _MOST_STEPS:
                self._give_up(path, f"over {_MOST_STEPS:,} steps")
                return
            if not _can_fail(step, self._files.text(path)):
                continue
            own_values = {**values, **_named("env", step.get("env"))}
            if "uses" in step:
                yield from self._used(path, step, own_values)
            text = string_at(step, "run")
            if string_at(step, "shell").startswith("Rscript"):
                text = "Rscript " + " ".join(_R_CALL.findall(text))
            if text:
                text = tox_setting(own_values) + text
            for place in variants_of(string_at(step, "working-directory") or folder, own_values):
                for variant in variants_of(text, own_values):
                    yield Script(path, variant, joined("", place))

    def _used(self, path: str, user: Table, values: Values) -> Steps:
        """What a job or a step with `uses` runs."""
        uses = string_at(user, "uses")
        inputs = {}
        for name, texts in _named("inputs", user.get("with")).items():
            inputs[name] = variants_of(texts[0], values)
        action = ACTIONS.get(uses.partition("@")[0].lower())
        if uses.startswith(("./", "$/")):
            yield from self._local(path, joined("", uses[2:]), inputs)
        elif action is not None:
            for arguments in inputs.get(f"inputs.{action.input}", [action.default]):
                yield Script(path, f"{action.command} {arguments}")
        else:
            yield from _remote_steps(path, uses, inputs)

    def _local(self, path: str, target: str, inputs: Values) -> Steps:
        call = (target, str(inputs))
        if call in self._called:
            return
        if len(self._called) >= _MOST_STEPS:
            self._give_up(path, f"over {_MOST_STEPS:,} calls")
            return
        if target in self._open:
            self._give_up(path, "in a loop of calls")
            return
        if len(self._open) >= _DEEPEST:
            self._give_up(path, f"over {_DEEPEST} calls deep")
            return
        self._called.add(call)
        self._open.append(target)
        if self._files.tree.has(target):
            yield from self.workflow(target, inputs)
        for name in ("action.yml", "action.yaml"):
            file = joined(target, name)
            if not self._files.tree.has(file):
                continue
            action = self._files.table(file)
            if string_at(action, "runs", "using") != "composite":
                yield Unseen(path, target, self._files.text(file))
            values = {**_defaults(action.get("inputs")), **inputs, "github.action_path": [target]}
            yield from self._steps(file, value_at(action, "runs", "steps"), values, "")
        self._open.pop()

    def _give_up(self, path: str, cause: str) -> None:
        self._files.note_unreadable(path, self._files.text(path), cause=cause)


def _remote_steps(path: str, uses: str, inputs: Values) -> Steps:
    """Of another repository's workflow or action, only the commands that it is given show."""
    for name, texts in inputs.items():
        if _HOLDS_COMMANDS.search(name) and "github-script" not in uses:
            yield from (Script(path, text) for text in texts)
    unversioned = uses.partition("@")[0]
    # A new version of any other workflow may have taken over a gate.
    if _SHIPS_ONLY.search(unversioned.partition("/workflows/")[2]):
        uses = unversioned
    if "/workflows/" in uses:
        yield Unseen(path, uses, " ".join(_given(inputs)), may_run_anything=True)
    elif not _PREPARES_ONLY.search(uses):
        yield Unseen(path, unversioned, " ".join(_given(inputs)))


def _given(inputs: Values) -> Iterator[str]:
    for name, texts in inputs.items():
        yield from (name, *texts)


def _can_fail(step: Table, file_text: str) -> bool:
    if is_never(step.get("if")):
        return False
    if is_true(step.get("continue-on-error")):
        return "id" in step and bool({string_at(step, "id"), "*"} & _tested_steps(file_text))
    return True


@lru_cache(maxsize=8)
def _tested_steps(file_text: str) -> set[str]:
    """The ids of the steps whose outcome another looks at."""
    return set(_TESTED_STEP.findall(file_text))


def _default_folder(owner: Table) -> str:
    return string_at(owner, "defaults", "run", "working-directory")


def _named(prefix: str, table: object) -> dict[str, list[str]]:
    values = {}
    for name, value in as_table(table).items():
        if strings_in(value):
            values[f"{prefix}.{name}"] = strings_in(value)
    return values


def _defaults(inputs: object) -> Values:
    defaults = {name: value_at(each, "default") for name, each in as_table(inputs).items()}
    return _named("inputs", defaults)


def _matrix_of(job: Table) -> Values:
    matrix = as_table(value_at(job, "strategy", "matrix"))
    values = _named("matrix", matrix)
    for key, rows in matrix.items():
        prefix = "matrix" if key == "include" else f"matrix.{key}"
        for row in as_list(rows):
            for name, texts in _named(prefix, row).items():
                values.setdefault(name, []).extend(texts)
    return values

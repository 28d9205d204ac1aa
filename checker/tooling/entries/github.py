"""GitHub's workflows and local actions. Gitea and Forgejo have the same format."""

import posixpath
import re
from collections.abc import Iterator, Mapping

from archline.checker.files.paths import joined
from archline.checker.languages.support.manifests import (
    Table,
    as_list,
    as_table,
    string_at,
    value_at,
)
from archline.checker.tooling.files import Files, is_never, is_true, strings_in
from archline.checker.tooling.shell import with_variables
from archline.checker.tooling.stand_ins import ACTIONS
from archline.checker.tooling.steps import Script, Steps, Unseen

_FOLDERS = (".github/workflows", ".gitea/workflows", ".forgejo/workflows")
_EVENTS_OF_A_CHANGE = {"push", "pull_request", "pull_request_target", "merge_group", "workflow_run"}
_EXPRESSION = re.compile(r"\$\{\{([^{}]*+)\}\}")
_PREPARES_ONLY = re.compile(r"setup|install|cache|checkout|upload|download|toolchain", re.I)
_HOLDS_COMMANDS = re.compile(r"(?:command|cmd|script|\brun)s?$")
_MOST_VARIANTS = 100

Values = Mapping[str, list[str]]  # what each expression, such as `matrix.task`, can stand for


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

    def workflow(self, path: str, inputs: Values) -> Steps:
        workflow = self._files.table(path)
        defaults = _defaults(value_at(workflow, "on", "workflow_call", "inputs"))
        for job in map(as_table, as_table(workflow.get("jobs")).values()):
            if _is_no_gate(job):
                continue
            values = {**defaults, **inputs, **_matrix_of(job)}
            values |= _named("env", workflow.get("env")) | _named("env", job.get("env"))
            folder = _default_folder(job) or _default_folder(workflow)
            if "uses" in job:
                yield from self._used(path, job, values)
            yield from self._steps(path, job.get("steps"), values, folder)

    def _steps(self, path: str, steps: object, values: Values, folder: str) -> Steps:
        for step in map(as_table, as_list(steps)):
            if _is_no_gate(step):
                continue
            own_values = {**values, **_named("env", step.get("env"))}
            if "uses" in step:
                yield from self._used(path, step, own_values)
            text = string_at(step, "run")
            if string_at(step, "shell").startswith("Rscript"):
                text = "Rscript " + " ".join(re.findall(r"^[^#\n]*?(\w+::\w+)", text, re.M))
            for place in _variants(string_at(step, "working-directory") or folder, own_values):
                for variant in _variants(text, own_values):
                    yield Script(path, variant, joined("", place))

    def _used(self, path: str, user: Table, values: Values) -> Steps:
        """What a job or a step with `uses` runs."""
        uses = string_at(user, "uses")
        inputs = {}
        for name, texts in _named("inputs", user.get("with")).items():
            inputs[name] = _variants(texts[0], values)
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
        if call in self._called or len(self._called) > _MOST_VARIANTS**2:
            return
        self._called.add(call)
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


def _remote_steps(path: str, uses: str, inputs: Values) -> Steps:
    """Of another repository's workflow or action, only the commands that it is given show."""
    for name, texts in inputs.items():
        if _HOLDS_COMMANDS.search(name) and "github-script" not in uses:
            yield from (Script(path, text) for text in texts)
    if "/workflows/" in uses:
        yield Unseen(path, uses, " ".join(_given(inputs)), may_run_anything=True)
    elif not _PREPARES_ONLY.search(uses):
        yield Unseen(path, uses.partition("@")[0], " ".join(_given(inputs)))


def _given(inputs: Values) -> Iterator[str]:
    for name, texts in inputs.items():
        yield from (name, *texts)


def _is_no_gate(job_or_step: Table) -> bool:
    return is_never(job_or_step.get("if")) or is_true(job_or_step.get("continue-on-error"))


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


def _variants(text: str, values: Values) -> list[str]:
    """The text with its expressions filled in, so that each value comes up at least once."""
    names = {name.strip() for name in _EXPRESSION.findall(text)} & set(values)
    count = max((len(values[name]) for name in names), default=1)
    variants = []
    for turn in range(min(count, _MOST_VARIANTS)):
        chosen = {name: values[name][turn % len(values[name])] for name in names}
        variant = with_variables(text, _EXPRESSION, chosen)
        variants.append(_with_environment(with_variables(variant, _EXPRESSION, {}), values))
    return variants


def _with_environment(text: str, values: Values) -> str:
    """The text with the variables that `env` sets filled in."""

    def value(found: re.Match[str]) -> str:
        known = values.get(f"env.{found[1] or found[2]}", [found[0]])
        return with_variables(known[0], _EXPRESSION, {})

    return re.sub(r"\$(\w+)|\$\{(\w+)\}", value, text)

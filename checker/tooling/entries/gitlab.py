"""GitLab's pipeline, with its local includes and the templates that its jobs extend."""

import re
from itertools import islice

from archline.checker.languages.support.manifests import Table, as_list, as_table, value_at
from archline.checker.tooling.files import Files, is_true, strings_in
from archline.checker.tooling.shell import with_variables
from archline.checker.tooling.steps import Script, Steps, Unseen
from archline.checker.tooling.worklist import Worklist

_FILE = ".gitlab-ci.yml"
_NO_JOBS = ("default", "include", "stages", "variables", "workflow")
_VARIABLE = re.compile(r"\$\{?(\w+)\}?")
_MOST_TEMPLATES = 100  # of one job. GitLab allows 11 levels


def gitlab_steps(files: Files) -> Steps:
    if not files.tree.has(_FILE):
        return
    paths = Worklist([_FILE])
    for path in paths:
        table = files.table(path)
        includes = [table.get("include")]
        includes += [value_at(job, "trigger", "include") for job in table.values()]
        for include in includes:
            for each in as_list(include) or [include]:
                local = each if isinstance(each, str) else value_at(each, "local")
                if isinstance(local, str) and "://" not in local:
                    paths.add(files.included_by(local.lstrip("/")))
                elif each:
                    words = strings_in([each, *as_table(each).values()])
                    yield Unseen(path, " ".join(words), may_run_anything=True)

    pipeline: dict[str, Table] = {}
    file_of = {}
    for path in reversed(list(paths)):  # a file overrides those that it includes
        for name, job in files.table(path).items():
            pipeline[name] = pipeline.get(name, {}) | as_table(job)
            file_of[name] = path
    for name in pipeline:
        if not str(name).startswith(".") and name not in _NO_JOBS:
            job = pipeline.get("default", {}) | _extended(name, pipeline)
            if _is_gate(job):
                yield Script(file_of[name], _script_of(job, pipeline))


def _extended(name: str, pipeline: dict[str, Table]) -> Table:
    job: Table = {}
    names = Worklist([name])
    for each in islice(names, _MOST_TEMPLATES):
        template = pipeline.get(each, {})
        job = template | job
        names.add(reversed(strings_in(template.get("extends"))))
    return job


def _is_gate(job: Table) -> bool:
    rules = [as_table(rule) for rule in as_list(job.get("rules"))] or [{}]
    for rule in rules:
        settings = job | rule
        is_automatic = settings.get("when") not in ("manual", "never")
        if is_automatic and not is_true(settings.get("allow_failure")):
            return True
    return False


def _script_of(job: Table, pipeline: dict[str, Table]) -> str:
    lines = []
    for script in (job.get("before_script"), job.get("script")):
        for line in as_list(script) or [script]:
            reference = strings_in(value_at(line, "!reference"))
            if reference:
                line = value_at(pipeline, *reference)
            lines.append(line)
    variables = pipeline.get("variables", {}) | as_table(job.get("variables"))
    values = {name: value for name, value in variables.items() if isinstance(value, str)}
    return with_variables("\n".join(strings_in(lines)), _VARIABLE, values)

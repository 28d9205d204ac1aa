"""The other CI services. Their YAML is alike: commands stand under a few keys, at any depth."""

import re

from archline.checker.files.globs import covered
from archline.checker.files.paths import beside, joined
from archline.checker.languages.support.manifests import Table, as_list, as_table, string_at
from archline.checker.tooling.files import Files, is_never, is_true, strings_in
from archline.checker.tooling.stand_ins import TRAVIS_SCRIPTS
from archline.checker.tooling.steps import Script, Steps, Unseen
from archline.checker.tooling.worklist import Worklist

_CIRCLE = ".circleci/config.yml"
_YAML_FILES = (
    ".circleci/*.y*ml *azure-pipelines*.y*ml .azure-pipelines/*.y*ml .azure/*.y*ml .travis.yml "
    "bitbucket-pipelines.yml .buildkite/*.y*ml .drone.yml .woodpecker.y*ml .woodpecker/*.y*ml "
    "*appveyor.yml .cirrus.yml .semaphore/*.yml cloudbuild.y*ml buildspec.yml .builds/*.yml"
).split()
_COMMAND_KEYS = re.compile(r"run|commands?|bash|pwsh|powershell|cmd|sh|ps|(?:\w+_)?script")
_FOLDER_KEYS = ("working_directory", "workingDirectory")
_PASSED_OVER = ("after_script", "allow_failures", "env", "environment", "variables", "parameters")
_JENKINS_STEP = re.compile(
    r"""^[ \t]*+//.* | /\*(?s:.*?)(?:\*/|\Z)
    | \b(?:sh|bat|pwsh|powershell)\b (?P<before>[^'"\n]{0,200}+ (?:label:\s*'[^']*+'[^'"\n]*+)? )
      (?P<quote>'''|\"\"\"|'|") (?P<text>(?s:.*?)) (?P=quote) (?P<after>.*)
    | (?P<library>@Library\(.*)""",
    re.X | re.M,
)


def other_ci_steps(files: Files) -> Steps:
    paths = Worklist([])
    for pattern in _YAML_FILES:
        paths.add(covered(pattern, files.tree.paths))
    for path in paths:
        table = files.table(path)
        if path == _CIRCLE:
            table = _used_by_workflows(table)
            for orb in as_table(table.get("orbs")).values():
                if isinstance(orb, str):
                    yield Unseen(path, f"the orb {orb.partition('@')[0]}", may_run_anything=True)
        if path == ".travis.yml" and "script" not in table:
            yield Script(path, TRAVIS_SCRIPTS.get(string_at(table, "language"), ""))
        for mapping in _mappings_in(table):
            yield from _steps_of(path, mapping)
            template = string_at(mapping, "template")
            local = beside(path, template).lstrip("/").removesuffix("@self")
            if template and not files.tree.has(local):
                yield Unseen(path, template, may_run_anything=True)
            elif template:
                paths.add([local])
    for path in files.named("Jenkinsfile*"):
        yield from _jenkins_steps(path, files.text(path))


def _used_by_workflows(config: Table) -> Table:
    """CircleCI's config without the jobs that no workflow runs."""
    if "workflows" not in config:
        return config
    names: set[str] = set()
    for workflow in map(as_table, as_table(config["workflows"]).values()):
        if not is_never(workflow.get("when")):
            for job in as_list(workflow.get("jobs")):
                names.update(strings_in(job), as_table(job))
    jobs = {name: job for name, job in as_table(config.get("jobs")).items() if name in names}
    used = {key: config.get(key) for key in ("orbs", "commands", "workflows")}
    return used | {"jobs": jobs}


def _mappings_in(table: Table) -> list[Table]:
    """Every mapping, less those that are switched off or allowed to fail, and what is in them."""
    mappings = []
    seen = set()
    ahead: list[object] = [table]
    while ahead:
        value = ahead.pop()
        if id(value) in seen:
            continue
        seen.add(id(value))
        ahead += as_list(value)
        if isinstance(value, dict) and not _is_no_gate(value):
            mappings.append(value)
            ahead += [inner for key, inner in value.items() if key not in _PASSED_OVER]
    return mappings


def _is_no_gate(mapping: Table) -> bool:
    if any(is_true(mapping.get(key)) for key in ("continueOnError", "soft_fail", "allow_failures")):
        return True
    if mapping.get("failure") == "ignore" or mapping.get("trigger") == "manual":
        return True
    return any(is_never(mapping.get(key)) for key in ("condition", "enabled", "if", "only_if"))


def _steps_of(path: str, mapping: Table) -> Steps:
    folder = "".join(string_at(mapping, key) for key in _FOLDER_KEYS)
    for key, value in mapping.items():
        if key not in _PASSED_OVER and _COMMAND_KEYS.fullmatch(str(key)):
            yield Script(path, "\n".join(strings_in(value)), joined("", folder))
    task = string_at(mapping, "task").partition("@")[0]
    if task:  # one of Azure's
        yield Unseen(path, task, " ".join(strings_in([*as_table(mapping.get("inputs")).values()])))


def _jenkins_steps(path: str, text: str) -> Steps:
    for step in _JENKINS_STEP.finditer(text):
        if step["library"]:
            yield Unseen(path, step["library"], may_run_anything=True)
        elif step["text"] and "returnStatus" not in step["before"] + step["after"]:
            yield Script(path, step["text"])

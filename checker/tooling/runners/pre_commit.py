"""The hooks of pre-commit and prek."""

import posixpath
import shlex
from collections.abc import Collection

from archline.checker.languages.support.manifests import as_list, as_table, string_at
from archline.checker.tooling.files import Files, is_true, strings_in
from archline.checker.tooling.runners.call import Call
from archline.checker.tooling.shell import option_value
from archline.checker.tooling.stand_ins import HOOK_COMMANDS
from archline.checker.tooling.steps import Script, Steps

CONFIGS = (".pre-commit-config.yaml", ".pre-commit-config.yml", "prek.toml")
STAGES_OF_A_CHANGE = ("pre-commit", "commit", "pre-push", "push")
_EVERY_FILE = (".*", "^.*$", ".", "^", ".+")
_NO_FILE = ("^$", "$^")


def pre_commit_steps(call: Call) -> Steps:
    """`pre-commit run`, which can also run another config, or the hooks of another stage."""
    if {"install", "autoupdate", "install-hooks"} & set(call.arguments):
        return
    given = option_value(call.arguments, "-c", "--config")
    path = call.files.nearest(call.folder, *([given] if given else CONFIGS))
    stage = option_value(call.arguments, "--hook-stage", "--stage")
    if path is not None:
        yield from hooks_in(call.files, path, [stage] if stage else STAGES_OF_A_CHANGE)


def hooks_in(files: Files, path: str, stages: Collection[str]) -> Steps:
    config = files.table(path)
    if config.get("exclude") in _EVERY_FILE:
        return
    for repo in map(as_table, as_list(config.get("repos"))):
        for hook in map(as_table, as_list(repo.get("hooks"))):
            name = string_at(hook, "id")
            own_stages = strings_in(hook.get("stages"))
            if not own_stages and name != "archline-check":  # which comes with its own
                own_stages = strings_in(config.get("default_stages"))
            if own_stages and not set(own_stages) & set(stages):
                continue
            has_no_files = hook.get("exclude") in _EVERY_FILE or hook.get("files") in _NO_FILE
            if has_no_files and name != "archline-check" and not is_true(hook.get("always_run")):
                continue
            command = string_at(hook, "entry").strip() or HOOK_COMMANDS.get(name, name)
            arguments = shlex.join(strings_in(hook.get("args")))
            yield Script(path, f"{command} {arguments}", posixpath.dirname(path))

"""Commit hooks: pre-commit, husky, lefthook, simple-git-hooks and plain scripts."""

import posixpath
import re

from archline.checker.files.paths import joined
from archline.checker.languages.support.manifests import as_list, as_table, string_at, value_at
from archline.checker.tooling.files import Files, is_true, strings_in
from archline.checker.tooling.runners.pre_commit import CONFIGS, STAGES_OF_A_CHANGE, hooks_in
from archline.checker.tooling.runners.script_files import script_steps
from archline.checker.tooling.steps import Script, Steps, Unseen

_HOOKS = ("pre-commit", "pre-push")
_LEFTHOOK_FILES = ("lefthook.*", ".lefthook.*")
# The key of package.json, and the file that can stand in for it.
_HOOK_TABLES = {"simple-git-hooks": ".simple-git-hooks.json", "husky": ".huskyrc*"}
_SET_ASIDE = re.compile(r"(?:^|[/._-])(?:disabled|unused|off|old|orig|bak|backup)/", re.I)
_RUN_WITH_ERREXIT = re.compile("husky|vite-hooks")  # these start a hook with `sh -e`
_MAY_HEED_FAILURE = re.compile(
    r"\A#!.* -\w*e|^[ \t]*+\. |\|\||\b(?:set|if|exec|trap|source|exit(?! 0))\b", re.M
)


def hook_steps(files: Files) -> Steps:
    for name in CONFIGS:
        for path in files.named(name):
            yield from hooks_in(files, path, STAGES_OF_A_CHANGE)
    for hook in _HOOKS:
        # `core.hooksPath` may name any folder, and differs from clone to clone.
        paths = list(files.named(hook))
        paths += [path for path in files.named(f"{hook}.sh") if re.search("hook|husky", path)]
        for path in paths:
            if not _SET_ASIDE.search(path) and not _always_passes(path, files.text(path)):
                yield from script_steps(files, path, "")
    for glob in _LEFTHOOK_FILES:
        for path in files.named(glob):
            if path.endswith((".yml", ".yaml", ".toml", ".json")):
                yield from _lefthook_steps(files, path)
    for key, glob in _HOOK_TABLES.items():
        for path in files.named("package.json"):
            if f'"{key}"' in files.text(path):
                yield from _table_steps(path, files.table(path).get(key))
        for path in files.named(glob):
            if not path.endswith("js"):
                yield from _table_steps(path, files.table(path))


def _always_passes(path: str, text: str) -> bool:
    """Whether a hook goes on after every failure, and ends with `exit 0`."""
    if _RUN_WITH_ERREXIT.search(path) or _MAY_HEED_FAILURE.search(text):
        return False
    return text.rstrip().endswith("\nexit 0")


def _table_steps(path: str, table: object) -> Steps:
    for hook in _HOOKS:
        command = string_at(table, hook) or string_at(table, "hooks", hook)
        yield Script(path, command, posixpath.dirname(path))


def _lefthook_steps(files: Files, path: str) -> Steps:
    config = files.table(path)
    for source in strings_in(config.get("extends")):
        yield Unseen(path, source, may_run_anything=True)
    for remote in as_list(config.get("remotes")):
        yield Unseen(path, string_at(remote, "git_url"), may_run_anything=True)
    for hook in _HOOKS:
        jobs = [config.get(hook)]
        seen = set()
        for job in map(as_table, jobs):  # it grows as groups are opened
            if not job or is_true(job.get("skip")) or id(job) in seen:
                continue
            seen.add(id(job))
            jobs += as_table(job.get("commands")).values()
            jobs += as_list(job.get("jobs")) + as_list(value_at(job, "group", "jobs"))
            yield Script(path, string_at(job, "run"), joined("", string_at(job, "root")))
            for script in [*as_table(job.get("scripts")), *strings_in(job.get("script"))]:
                yield Script(path, f".lefthook/{hook}/{script}")

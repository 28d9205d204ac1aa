"""`[[linter]]` blocks for the linters that a repository has already, as text to paste."""

import json
import posixpath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from archline.checker.config.linters import Linter
from archline.checker.files.paths import beside, folders_above, joined
from archline.checker.project.project import Project
from archline.checker.tooling.survey import Tooling, tooling_of
from archline.checker.tooling.table import TOOLS
from archline.checker.tooling.tool import Sarif, Tool

_MOST_BLOCKS_OF_A_TOOL = 2
_NODE_PROGRAMS = "node_modules/"


class Suggestions(NamedTuple):
    lines: Sequence[str]  # of TOML
    left_out: Sequence[str]  # such as "eslint in apps/web", to keep the lines few


def suggest_linters(project: Project) -> Suggestions:
    tooling = tooling_of(project)
    header = "[[linter]]"
    if project.config.file == "pyproject.toml":
        header = "[[tool.archline.linter]]"
    taken = {linter.name for linter in project.config.linters}
    lines = []
    left_out = []
    for tool in TOOLS:
        if tool.sarif is None or tool.sarif.driver in taken:
            continue
        linters = list(_linters(tool, tool.sarif, tooling))
        for linter in linters[:_MOST_BLOCKS_OF_A_TOOL]:
            lines += [header + _remark(tool.sarif, tooling), *_settings(linter)]
        left_out += [f"{each.name} in {each.folder}" for each in linters[_MOST_BLOCKS_OF_A_TOOL:]]
    return Suggestions(lines, left_out)


def _linters(tool: Tool, sarif: Sarif, tooling: Tooling) -> Iterator[Linter]:
    for folder, config in _configs_by_folder(tool, sarif, tooling).items():
        code = _code_in(folder, tooling.code.get(tool.languages, []))
        if tool.languages and not code:
            continue
        command = []
        for word in _words(sarif.command, folder, tooling):
            command += code if word == "{code}" else [word]
        name = config.removeprefix(posixpath.join(folder, ""))
        if name in sarif.options_by_config:
            command += [sarif.options_by_config[name], name]
        elif name and sarif.config_option:
            command += [sarif.config_option, name]
        yield Linter(sarif.driver, command, _words(sarif.fix, folder, tooling), folder)


def _configs_by_folder(tool: Tool, sarif: Sarif, tooling: Tooling) -> dict[str, str]:
    """The outermost folders that configure it. One that only CI or a hook runs may need none."""
    configs: dict[str, str] = {}
    for path in tooling.configs.of(tool):
        if not any(folder in configs for folder in folders_above(path)):
            configs[posixpath.dirname(path.removeprefix(".github/"))] = path
    is_wired = any(run.tool is tool for run in tooling.wiring.runs)
    if not configs and is_wired and not sarif.needs_config:
        return {"": ""}
    return configs


def _code_in(folder: str, paths: list[str]) -> list[str]:
    """What stands directly in the folder and holds any of the paths. `.` would take in `.venv`."""
    prefix = posixpath.join(folder, "")
    names = set()
    for path in paths:
        if path.startswith(prefix):
            name = path.removeprefix(prefix).partition("/")[0]
            names.add(f"./{name}" if name.startswith("-") else name)
    return sorted(names)


def _words(command: str, folder: str, tooling: Tooling) -> list[str]:
    """A package's program is named by its path, since `npx` would download one that is missing."""
    words = command.split()
    if not command.startswith(_NODE_PROGRAMS):
        return words
    # npm and yarn install a whole workspace's programs beside their lock file.
    lock = tooling.files.nearest(folder, "package-lock.json", "yarn.lock")
    manifest = lock or tooling.files.nearest(folder, "package.json")
    program = beside(manifest or joined(folder, "package.json"), words[0])
    return [posixpath.relpath(f"/{program}", f"/{folder}"), *words[1:]]


def _remark(sarif: Sarif, tooling: Tooling) -> str:
    manifests = tooling.files.named("package.json")
    if not sarif.package or any(sarif.package in tooling.files.text(path) for path in manifests):
        return ""
    return f"  # needs the package {sarif.package}"


def _settings(linter: Linter) -> Iterator[str]:
    settings = {
        "name": linter.name,
        "command": linter.command,
        "fix": linter.fix,
        "folder": linter.folder,
    }
    for key, value in settings.items():
        if value:
            yield f"{key} = {json.dumps(value, ensure_ascii=False)}"

"""A whole check of files in memory, down to the report's text."""

import json

from archline.checker import reporters
from archline.checker.engine.run import judge
from archline.checker.files.tree import MemoryTree
from archline.checker.project.project import Project
from archline.checker.project.selection import select_everything
from archline.checker.rules.catalog import CODES

SHOP = b"""\
{"nodes":[{"id":"web","refs":["src"]},{"id":"orders","parent":"core"},{"id":"stock"},{"id":"core"}],
"edges":[{"from":"web","to":"orders","kind":"call"},{"from":"orders","to":"stock"}]}"""


def project_of(files: dict[str, bytes]) -> Project:
    return Project(MemoryTree(files), CODES)


def check_files(files: dict[str, bytes]) -> None:
    project = project_of(files)
    report = judge(project, select_everything(project))
    reporters.render(report, "text").encode()
    json.loads(reporters.render(report, "json"), parse_constant=_refuse)


def _refuse(constant: str) -> None:
    raise AssertionError(f"{constant} is not JSON")

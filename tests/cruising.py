"""Translating a config of dependency-cruiser, and judging code by the result, all in memory."""

import json
import posixpath

from archline.checker.peers.dependency_cruiser import translate
from archline.checker.peers.matrix_text import matrix_text
from archline.checker.peers.translation import PeerConfig
from archline.checker.project.project import Project
from archline.checker.rules.catalog import CODES
from support import check_files, memory_tree

_OF_NO_RULE = ("SRC_UNRESOLVED", "UML031_NO_DIAGRAMS")


def translated(config, files=(), *, path=".dependency-cruiser.js", folders=("src",)):
    """`config` is a text, or data. The tool is run in the config's folder."""
    if not isinstance(config, str):
        config = f"module.exports = {json.dumps(config)}"
    project = Project(memory_tree({**dict(files), path: config}), CODES)
    return translate(PeerConfig(project, path, config, posixpath.dirname(path), folders))


def findings_of(config, files, **how):
    matrix = matrix_text(translated(config, files, **how), "config")
    findings = check_files({**files, "architecture.matrix.json": matrix})["findings"]
    return [finding for finding in findings if finding["code"] not in _OF_NO_RULE]


def refused(config, files, **how):
    """The files with an error. There must be no other finding."""
    findings = findings_of(config, files, **how)
    for finding in findings:
        assert finding["severity"] == "error" and finding["code"].startswith("SRC_"), finding
    return {finding["file"] for finding in findings}


def forbidding(origin, to, **options):
    """A config with one rule."""
    rule = {"name": "R", "severity": "error", "from": origin, "to": to}
    return {"forbidden": [rule], "options": {"tsPreCompilationDeps": True, **options}}


def importing(*names):
    return "".join(f'import "{name}";\n' for name in names)


def omissions(config, files=(), **how):
    return {each.name: each.cause for each in translated(config, files, **how).omissions}

"""Translating a Python linter's config in memory, and judging code by the result."""

from archline.checker.peers.matrix_text import matrix_text
from archline.checker.peers.tools import TRANSLATORS, tools_of
from archline.checker.peers.translation import PeerConfig
from archline.checker.project.project import Project
from archline.checker.rules.catalog import CODES
from support import check_files, memory_tree


def empty(paths):
    """Empty files. A path that ends in `/` is a package."""
    files = {}
    for path in paths.split():
        if path.endswith("/"):
            path += "__init__.py"
        files[path] = ""
    return files


class Translated:
    """`files` as they were when the config at `path` was translated."""

    def __init__(self, files, path, folders=()):
        self.files = files
        project = Project(memory_tree(files), CODES)
        [tool] = tools_of(path, files[path])
        self.translation = TRANSLATORS[tool](PeerConfig(project, path, files[path], "", folders))
        self.text = matrix_text(self.translation, path)
        self.rules = self.translation.matrix["rules"]
        self.omitted = [omission.name for omission in self.translation.omissions]

    def findings(self, changes=None):
        files = self.files | (changes or {}) | {"architecture.matrix.json": self.text}
        found = check_files(files)["findings"]
        assert [each for each in found if each["code"] == "MATRIX_INVALID"] == []
        return found

    def refuses(self, path, text, others=None):
        """Whether it is an error for the file to hold `text`."""
        found = self.findings({path: text + "\n"} | (others or {}))
        return any(finding["severity"] == "error" for finding in found)

    def warns(self, path, text):
        return {finding["severity"] for finding in self.findings({path: text + "\n"})} == {
            "warning"
        }

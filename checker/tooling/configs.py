"""Where a repository configures each tool."""

import re

from archline.checker.tooling.files import Files
from archline.checker.tooling.tool import Tool

_COMMENT = re.compile(r"^[ \t]*+(?:#|//|;).*|<!--(?s:.*?)(?:-->|\Z)", re.M)


class Configs:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._found: dict[tuple[str, ...], list[str]] = {}
        self._texts: dict[str, str] = {}

    def of(self, tool: Tool) -> list[str]:
        """The files that configure it, those nearest to the root first."""
        if tool.configs not in self._found:
            paths = set()
            for config in tool.configs:
                glob, _, mark = config.partition(" ")
                for path in self._files.named(glob):
                    if "/workflows/" in path:  # a workflow is often named after its tool
                        continue
                    if not mark or mark in self._text(path):
                        paths.add(path)
            self._found[tool.configs] = sorted(paths, key=lambda path: (path.count("/"), path))
        return self._found[tool.configs]

    def _text(self, path: str) -> str:
        if path not in self._texts:
            self._texts[path] = _COMMENT.sub("", self._files.text(path))
        return self._texts[path]

"""Which package of the repository a name stands for."""

import posixpath
import re
from functools import cache

from archline.checker.files.globs import path_matcher
from archline.checker.files.paths import beside, is_outside, joined
from archline.checker.languages.typescript.files import Files, strings, table

_DEPENDENCIES = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")
_PNPM_LIST = re.compile(r"""^["']?packages["']?[ \t]*:(.*(?:\n(?![\w"']).*)*+)""", re.MULTILINE)
_YAML_ITEM = re.compile(r"""#.*|"([^"\n]*)"|'([^'\n]*)'|(?!-\s)([^\s,\[\]]+)""")


def split_name(name: str) -> tuple[str, str]:
    """The package, and the subpath as `exports` spells it."""
    parts = name.split("/")
    length = 2 if name.startswith("@") else 1
    return "/".join(parts[:length]), "/".join([".", *parts[length:]])


class Workspaces:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._members = cache(self._read_members)

    def folder_of(self, package: str, importer: str) -> str | None:
        for path in self._files.above(importer, "package.json", "pnpm-workspace.yaml"):
            folder = posixpath.dirname(path)
            manifest = self._files.manifest(joined(folder, "package.json"))
            if manifest.get("name") == package and manifest.get("exports") is not None:
                return folder
            for version in strings([table(manifest.get(k)).get(package) for k in _DEPENDENCIES]):
                protocol, _, rest = version.partition(":")
                if protocol == "npm":
                    return None
                if protocol in ("file", "link", "portal", "workspace"):
                    linked = beside(path, rest)
                    if rest and joined(linked, "package.json") in self._files.paths:
                        return linked
                if protocol == "workspace" and rest.rfind("@") > 0:  # an alias
                    package = rest.rpartition("@")[0]
            if package in self._members(folder):
                return self._members(folder)[package]
        return None

    def is_installed(self, package: str, importer: str) -> bool:
        manifests = map(self._files.manifest, self._files.above(importer, "package.json"))
        return any(package in table(found.get(key)) for found in manifests for key in _DEPENDENCIES)

    def _read_members(self, root: str) -> dict[str, str]:
        wanted, unwanted = [], []
        for glob in self._globs(root):
            pattern = joined(joined(root, glob.removeprefix("!")), "package.json")
            if is_outside(pattern):
                continue
            if glob.startswith("!"):
                unwanted.append(path_matcher(pattern, or_inside=False))
            else:
                wanted.append(path_matcher(pattern, or_inside=False))
        members: dict[str, str] = {}
        for path in self._files.tree.paths if wanted else ():
            if (
                path.endswith("package.json")
                and "/node_modules/" not in f"/{path}"
                and any(fits(path) for fits in wanted)
                and not any(fits(path) for fits in unwanted)
                and isinstance(name := self._files.manifest(path).get("name"), str)
            ):
                members.setdefault(name, posixpath.dirname(path))
        return members

    def _globs(self, root: str) -> list[str]:
        listed = self._files.manifest(joined(root, "package.json")).get("workspaces")
        globs = strings(table(listed).get("packages", listed))
        pnpm = joined(root, "pnpm-workspace.yaml")
        if pnpm in self._files.paths:
            found = _PNPM_LIST.search(self._files.text(pnpm) or "")
            globs += [
                ".",
                *filter(None, map("".join, _YAML_ITEM.findall(found[1] if found else ""))),
            ]
        return globs

"""Go: an import names a package, which `go.mod` and `go.work` place in a folder."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import InvalidInput
from archline.checker.files.paths import beside, folders_above, is_outside, joined
from archline.checker.languages.api import Facts, Link, Mention, Sources, ascii_compatible

_IGNORED = "go:build ignore"
_WORD = re.compile(r'//.*|"[^"]*"|`[^`]*`|=>|[()]|(?:(?!//|=>)[^\s()])+')


def extract(data: bytes, suffix: str) -> Facts:
    from archline.checker.languages.support.syntax_trees import SyntaxTree, line_of, text_of

    data = ascii_compatible(data)
    # Go needs no final line end, but the grammar does after a type.
    tree = SyntaxTree(data if data.endswith(b"\n") else data + b"\n", "tree_sitter_go")
    specs = (match["path"] for match in tree.matches("(import_spec path: (_) @path)"))
    mentions = [Mention(line_of(path.parent or path), text_of(path)[1:-1]) for path in specs]
    declares = []
    for node in tree.root.children:
        if node.type != "comment":
            break
        if text_of(node).split() in (["//go:build", "ignore"], ["//", "+build", "ignore"]):
            declares = [_IGNORED]
    # "C" is cgo's name for the comment above it, and no package.
    return Facts([found for found in mentions if found.name != "C"], declares, tree.fault())


class _Manifest(NamedTuple):
    module: str
    requires: dict[str, str]  # versions, by module
    uses: list[str]
    replaces: list[tuple[str, str, str | None]]  # module, version or "", and folder if it is local


def _directives(text: str) -> Iterator[tuple[int, str, list[str]]]:
    block, opened = "", 0
    for line, content in enumerate(text.split("\n"), 1):
        words = [word.strip('"`') for word in _WORD.findall(content) if word[:2] != "//"]
        if block and words == [")"]:
            block = ""
        elif block and words:
            yield line, block, words
        elif words[1:] == ["("]:
            block, opened = words[0], line
        elif words and words[1:] != ["(", ")"]:
            yield line, words[0], words[1:]
    if block:
        raise InvalidInput(f"the `{block}` block is never closed", opened)


def _read_manifest(path: str, sources: Sources) -> _Manifest:
    """As much as can be read."""
    module, found = "", _Manifest("", {}, [], [])
    try:
        for line, verb, words in _directives(decode(sources.tree.read(path))):
            match verb, words:
                case "module", [name]:
                    module = name
                case "require", [name, version]:
                    found.requires[name] = version
                case "use", [folder]:
                    found.uses.append(beside(path, folder))
                case "replace", [name, *version, "=>", folder] if folder.startswith((".", "/")):
                    found.replaces.append((name, "".join(version), beside(path, folder)))
                case "replace", [name, *version, "=>", _, _]:
                    found.replaces.append((name, "".join(version), None))
                case "module" | "require" | "use" | "replace", _:
                    sources.complain(path, line, f"this `{verb}` directive is malformed")
        if not module and path.endswith(".mod"):
            sources.complain(path, 1, "it has no `module` directive")
    except OSError as error:
        sources.complain(path, 1, f"it cannot be read: {error.strerror}")
    except InvalidInput as error:
        sources.complain(path, error.line or 1, error.cause)
    return found._replace(module=module)


class Resolver:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._manifests: dict[str, _Manifest] = {}
        self._visible: dict[str, dict[str, str | None]] = {}
        self._links: dict[tuple[str, str], list[Link]] = {}
        self._packages: dict[str, list[str]] = {}
        for path in sources.paths:
            folder, _, name = path.rpartition("/")
            if not name.endswith("_test.go") and not name.startswith(("_", ".")):
                self._packages.setdefault(folder, []).append(path)

    def resolve(self, path: str, mention: Mention) -> list[Link]:
        name = mention.name
        if name.partition("/")[0] in (".", ".."):
            return self._files(beside(path, name)) or [Link("unresolved", name)]
        home = self._nearest(path, "go.mod")
        if home is None:
            if "." in name.partition("/")[0]:
                cause = "no go.mod is above it, so its imports cannot be placed"
                self._sources.complain(path, 1, cause)
            return [Link("external", name)]
        if (home, name) not in self._links:
            self._links[home, name] = self._find(home, name)
        return self._links[home, name]

    def _find(self, home: str, name: str) -> list[Link]:
        modules, link = self._modules_seen_from(home), None
        for prefix in folders_above(f"{name}/")[:-1]:
            if prefix not in modules:
                continue
            root = modules[prefix]
            if root is None or is_outside(root):
                link = link or Link("external", name)
                continue
            folder = joined(root, name[len(prefix) + 1 :])
            # A nested go.mod takes its folder out of the module around it.
            is_own = self._nearest(joined(folder, "go.mod"), "go.mod") == root
            if is_own and (files := self._files(folder)):
                return files
            link = link or Link("unresolved", name)
        return [link or Link("external", name)]

    def _modules_seen_from(self, home: str) -> dict[str, str | None]:
        """The folder of each module that a build in `home` knows, or None if it is downloaded."""
        if home not in self._visible:
            members, overrides = [home], []
            workspace = self._nearest(joined(home, "go.mod"), "go.work")
            if workspace is not None and home in (work := self._read(workspace, "go.work")).uses:
                members, overrides = [use for use in work.uses if not is_outside(use)], [work]
            mains = {folder: self._read(folder, "go.mod") for folder in members}
            required = {pair for main in mains.values() for pair in main.requires.items()}
            modules: dict[str, str | None] = {name: None for name, _ in required}
            for manifest in (*mains.values(), *overrides):
                for name, version, folder in sorted(manifest.replaces, key=lambda r: r[1]):
                    if not version or (name, version) in required:
                        modules[name] = folder
            self._visible[home] = modules | {main.module: at for at, main in mains.items()}
        return self._visible[home]

    def _files(self, folder: str) -> list[Link]:
        paths, facts = self._packages.get(folder, ()), self._sources.facts
        return [Link("file", path) for path in paths if _IGNORED not in facts(path).declares]

    def _nearest(self, path: str, name: str) -> str | None:
        has = self._sources.tree.has
        return next((at for at in folders_above(path) if has(posixpath.join(at, name))), None)

    def _read(self, folder: str, name: str) -> _Manifest:
        path = joined(folder, name)
        if path not in self._manifests:
            self._manifests[path] = _read_manifest(path, self._sources)
        return self._manifests[path]

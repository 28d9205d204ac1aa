"""The nodes for a tree of parts. Each folder's ref is on one node, which gets its new files."""

import posixpath

from archline.canonical.graph.document import Record
from archline.checker.files.globs import any_covers, covered
from archline.checker.files.paths import joined
from archline.checker.refactor.drafting.code import CodeToDraw
from archline.checker.refactor.drafting.parts import GROUPING_FOLDERS, Part

_ROOT = "root"
_REST = "rest"  # the name of a folder's own files, beside its members


def nodes_for(code: CodeToDraw, top: Part) -> list[Record]:
    nodes = _Nodes(code)
    nodes.add_top(top)
    return list(nodes.by_id.values())


class _Nodes:
    def __init__(self, code: CodeToDraw) -> None:
        self._code = code
        self.by_id: dict[str, Record] = {}

    def add_top(self, top: Part) -> None:
        """Its members stand at the top level, since a box around everything would say nothing."""
        folder = top.folder or ""
        package = self._import_name(folder)
        for member in top.members:
            self._add(member, package, parent=None)

        name = package or top.name
        if not top.members or self._code.is_linked(top.files):
            if name in GROUPING_FOLDERS:
                name = _ROOT
            self._new(self._free_or_root(name), {"refs": self._refs(top)})
        elif top.files or (folder and not self._has_unjudged_files(top)):
            # It waits for new files. Unlike a container around the others, it needs edges to them.
            label = f"new in {name or 'the root'}"
            if len(top.files) > 1:  # more than an `__init__.py`
                label = f"{_REST} of {name or 'the root'}"
            spare = {"label": label, "container": True, "refs": self._refs(top)}
            self._new(self._free_or_root(name), spare)
        elif folder:
            # On its own, a node whose only files are tests would be reported as never judged.
            outermost = [node for node in self.by_id.values() if "parent" not in node]
            container = self._new(self._free_or_root(name), {"refs": self._refs(top)})
            for node in outermost:
                node["parent"] = container

    def _free_or_root(self, name: str) -> str:
        if name and name not in self.by_id:
            return name
        return _ROOT

    def _add(self, part: Part, prefix: str, parent: str | None) -> None:
        node: Record = {}
        if parent is not None:
            node.update(label=part.name, parent=parent)
        node_id = self._new(".".join(filter(None, [prefix, part.name])), node)
        for member in part.members:
            self._add(member, node_id, parent=node_id)
        if part.members and self._code.is_linked(part.files):
            # An edge from the container would permit the import to all its members.
            rest = {"label": f"{_REST} of {part.name}", "parent": node_id, "refs": self._refs(part)}
            self._new(f"{node_id}.{_REST}", rest)
        else:
            node["refs"] = self._refs(part)

    def _new(self, wanted_id: str, node: Record) -> str:
        node_id = wanted_id
        while node_id in self.by_id:
            node_id += "_"
        node["id"] = node_id
        self.by_id[node_id] = node
        return node_id

    def _refs(self, part: Part) -> list[str]:
        paths = list(part.file_refs)
        if part.folder is not None:
            paths.insert(0, part.folder)
        # Such as `module-info.java`, which lies above the folder of the first package.
        paths += [file for file in part.files if not any_covers(paths, file)]
        return [posixpath.relpath(f"/{path}", f"/{self._code.root}") for path in paths]

    def _has_unjudged_files(self, top: Part) -> bool:
        own = set(covered(top.folder or "", sorted(self._code.unjudged)))
        for member in top.members:
            if member.folder is not None:
                own.difference_update(covered(member.folder, self._code.candidates))
        return bool(own)

    def _import_name(self, folder: str) -> str:
        """`shop.web` for the Python package `src/shop/web`, so that `shop.*` matches its parts."""
        names: list[str] = []
        while folder and self._code.project.tree.has(joined(folder, "__init__.py")):
            folder, name = posixpath.split(folder)
            names.insert(0, name)
        return ".".join(names)

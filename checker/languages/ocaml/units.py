"""The modules that files make: in a folder, in a stanza, and as a library shows them."""

from collections.abc import Iterator, Sequence
from functools import cache
from posixpath import basename, dirname, split

from archline.checker.files.globs import covered
from archline.checker.files.paths import folders_above, joined
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.ocaml.dune import Folder, Stanza, module_name
from archline.checker.languages.ocaml.modules import Module, Named, unknown

# Of the files of one module, a link leads to the first. Reason's are not read.
_SUFFIXES = ("mll", "mly", "ml", "re", "mli", "rei")
_ENDINGS = tuple(f".{suffix}" for suffix in _SUFFIXES)

Names = dict[str, Named]


class Units:
    def __init__(self, codebase: AnyCodebase, folders: dict[str, Folder]) -> None:
        self._codebase = codebase
        self._folders = folders
        self.files: dict[str, list[str]] = {}  # by folder
        for path in codebase.tree.paths:
            if path.endswith(_ENDINGS):
                self.files.setdefault(dirname(path), []).append(path)
        self._below: dict[str | None, list[str]] = {}  # by the folder of their stanzas
        for folder in sorted({*self.files, *folders}):
            self._below.setdefault(self.root_of(folder), []).append(folder)
        self.in_folder = cache(self._read_folder)
        self.groups_of = cache(self._find_groups)
        self._module_in = cache(self._new_module)
        self._stanzas_by_module = cache(self._find_stanzas_by_module)

    def building(self, path: str) -> list[Stanza]:
        """The stanzas that have a file among their modules."""
        root = self.root_of(dirname(path))
        if root is None:
            return []
        group = root
        if self._folders[root].subfolders == "qualified":
            group = dirname(path)
        return self._stanzas_by_module(root).get((group, module_name(basename(path))), [])

    def root_of(self, folder: str) -> str | None:
        """The folder whose stanzas may build the files of this one."""
        for above in folders_above(joined(folder, "dune")):
            described = self._folders.get(above)
            if described is None:
                continue
            if above == folder and described.stanzas:
                return above
            if described.subfolders == "no":
                return None
            if described.subfolders:
                return above
        return None

    def is_qualified(self, stanza: Stanza) -> bool:
        return self._folders[stanza.folder].subfolders == "qualified"

    def is_understood(self, stanza: Stanza) -> bool:
        described = [self._folders.get(each, Folder()) for each in self._below[stanza.folder]]
        return all(each.is_understood for each in described)

    def shown_by(self, library: Stanza) -> Names:
        """The names that a library gives to those who depend on it."""
        names = self.groups_of(library)[library.folder]
        if not library.is_wrapped:
            return names
        name = module_name(library.name)
        shown = {f"{name}__{inner}": named for inner, named in names.items()}
        shown[name] = self._wrapper(library, library.folder, name, names)
        return shown

    def _find_groups(self, stanza: Stanza) -> dict[str, Names]:
        """A stanza's modules, by folder. Only `(include_subdirs qualified)` gives it several."""
        top: Names = {}
        groups = {stanza.folder: top}
        for folder in self._below[stanza.folder]:
            if folder == stanza.folder or not self.is_qualified(stanza):
                top.update(self.in_folder(folder))
                continue
            groups[folder] = dict(self.in_folder(folder))
            while dirname(folder) not in groups:
                folder = dirname(folder)
                groups[folder] = {}
        for folder in sorted(groups, reverse=True)[:-1]:
            parent, name = split(folder)
            name = module_name(name)
            groups[parent][name] = self._wrapper(stanza, folder, name, groups[folder])
        chosen = stanza.chosen_from(top)
        groups[stanza.folder] = {name: top[name] for name in sorted(chosen) if name in top}
        return groups

    def _find_stanzas_by_module(self, root: str) -> dict[tuple[str, str], list[Stanza]]:
        """Those of one folder, by the folder of a module's group and the module's name."""
        by_module: dict[tuple[str, str], list[Stanza]] = {}
        for stanza in self._folders[root].stanzas:
            for group, names in self.groups_of(stanza).items():
                for name in names:
                    by_module.setdefault((group, name), []).append(stanza)
        return by_module

    def _wrapper(self, stanza: Stanza, folder: str, name: str, members: Names) -> Named:
        """The main module of a library or a folder, or else the one that dune writes for it."""
        if name in members:
            return members[name]
        return Named(Module(members, self.is_understood(stanza), wrapped_folder=folder))

    def _read_folder(self, folder: str) -> Names:
        described = self._folders.get(folder, Folder())
        paths = list(self.files.get(folder, ()))
        for glob in described.copied_in:
            paths += covered(glob, self.files.get(dirname(glob), ()))
        plain: dict[str, list[str]] = {}
        variants: dict[str, list[str]] = {}  # such as `clock.unix.ml` and `clock.cppo.ml`
        for path in paths:
            name = basename(path)
            if name.count(".") == 1:
                plain.setdefault(module_name(name), []).append(path)
            else:
                variants.setdefault(module_name(name), []).append(path)

        names = {name: self._unit(files) for name, files in plain.items()}
        for name in described.generated:
            sources = [path for path in variants.get(name, ()) if path.endswith(".ml")]
            copied = described.copied_as.get(name, "")
            if copied.endswith(".ml") and self._codebase.tree.has(copied):
                sources = sources or [copied]
            interfaces = plain.get(name, [])
            if sources and all(path.endswith(".mli") for path in interfaces):
                names[name] = Named(self._unit(interfaces + sources).module, sources)
            names.setdefault(name, unknown())
        return names

    def _unit(self, files: Sequence[str]) -> Named:
        ordered = sorted(files, key=lambda path: _SUFFIXES.index(path.rpartition(".")[2]))
        source = next(_with_suffix(files, ".mli", ".ml"), "")
        return Named(self._module_in(source), ordered[:1])

    def _new_module(self, source: str) -> Module:
        return Module(source=source, is_complete=bool(source))


def _with_suffix(files: Sequence[str], *suffixes: str) -> Iterator[str]:
    for suffix in suffixes:
        yield from (path for path in files if path.endswith(suffix))

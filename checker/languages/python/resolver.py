"""Where a Python import leads."""

import sys
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from archline.checker.languages.api import Link, Mention, Sources
from archline.checker.languages.python.layout import Layout, SearchPath, inside, is_below
from archline.checker.languages.python.manifests import Root
from archline.checker.languages.python.statements import OPEN_PACKAGE

# With those that some supported Python has and another has not, so that all give one answer.
_STANDARD = sys.stdlib_module_names | set(
    "aifc annotationlib asynchat asyncore audioop cgi cgitb chunk compression crypt distutils "
    "imghdr imp lib2to3 mailcap msilib nis nntplib ossaudiodev pipes smtpd sndhdr spwd sunau "
    "telnetlib uu xdrlib".split()
)
# These are loaded before any folder is searched, so no file can stand in for them.
_PRELOADED = {"__main__", "abc", "builtins", "codecs", "io", "os", "site", "stat", "sys", "time"}


class _Module(NamedTuple):
    link: Link | None  # None for a namespace package of this repository, which has no file
    folders: tuple[str, ...] = ()  # where its submodules are


class Resolver:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._layout = Layout(sources)
        self._finders: dict[SearchPath, _Finder] = {}
        self._by_path: dict[str, _Finder] = {}  # of files and of folders

    def resolve(self, path: str, mention: Mention) -> list[Link]:
        finder, name = self._by_path.get(path) or self._finder(path), mention.name
        if name[0] == ".":
            return self._relative(finder, path.rpartition("/")[0], mention)
        links = finder.links(name, mention)
        if "." not in name and links and links[0].target == path and "__init__" not in path:
            return [Link("external", name)]  # `import redis` in a script called redis.py
        return links

    def _finder(self, path: str) -> "_Finder":
        folder = path.rpartition("/")[0]
        if folder not in self._by_path:
            search = self._layout.search_path(path)
            if search not in self._finders:
                self._finders[search] = _Finder(self._sources, self._layout, search)
            self._by_path[folder] = self._finders[search]
        self._by_path[path] = self._by_path[folder]
        return self._by_path[path]

    def _relative(self, finder: "_Finder", folder: str, mention: Mention) -> list[Link]:
        rest = mention.name.lstrip(".")
        climb = len(mention.name) - len(rest) - 1
        # A package's name need not follow its folders, and a namespace may span several.
        package = finder.package_name(folder)
        if climb < len(package):
            name = ".".join([*package[: len(package) - climb], *filter(None, [rest])])
            links = finder.links(name, mention)
            if all(link.kind == "file" for link in links):
                return links
        parts = folder.split("/") if folder else []
        if climb > len(parts):
            return [Link("unresolved", mention.name)]
        base = "/".join(parts[: len(parts) - climb])
        file, place = finder.look(base, rest)
        if not file and place is None:
            return [Link("unresolved", mention.name)]
        if not mention.members:
            return [Link("file", file)] if file else []
        links = []
        for member in mention.members:
            child, subfolder = (None, None) if place is None else finder.look(place, member)
            if child or (file and subfolder is None):
                links.append(Link("file", child or file or ""))
            elif subfolder is None:
                links.append(Link("unresolved", mention.name + "." * bool(rest) + member))
        return list(dict.fromkeys(links))


class _Finder:
    """Absolute names, along one search path."""

    def __init__(self, sources: Sources, layout: Layout, search: SearchPath) -> None:
        self._sources = sources
        self._layout = layout
        self._search = search
        self._modules: dict[str, _Module] = {}
        self._imported: dict[tuple[str, str], Link | None] = {}
        self._mapped = {root.package for root in search.roots}

    def package_name(self, folder: str) -> list[str]:
        """The parts of a folder's dotted name, if a source root holds it."""
        for package, top in self._naming_roots:
            if folder == top or is_below(folder, top):
                return [
                    part for part in (*package.split("."), *folder[len(top) :].split("/")) if part
                ]
        return []

    @cached_property
    def _naming_roots(self) -> list[Root]:
        roots = set(self._layout.source_roots).intersection(self._search.roots)
        return sorted(roots, key=lambda root: (-len(root.folder), root))

    def links(self, name: str, mention: Mention) -> list[Link]:
        link, folders = self._modules.get(name) or self._module(name)
        if not (folders and mention.members):
            return [link] if link else []
        links = []
        for member in mention.members:
            if (key := (name, member)) not in self._imported:
                self._imported[key] = self._member(name, member)
            if (found := self._imported[key]) and found not in links:
                links.append(found)
        return links

    def _member(self, name: str, member: str) -> Link | None:
        package, folders = self._module(name)
        dotted = f"{name}.{member}"
        exists = dotted in self._mapped or any(
            self.look(f, member) != (None, None) for f in folders
        )
        if package and package.kind == "file" and not exists:
            return package
        link = self._module(dotted).link
        return Link("external", name) if link and link.kind == "external" else link

    def look(self, folder: str, dotted: str) -> tuple[str | None, str | None]:
        """The file of a module below a folder, and the folder of its submodules."""
        modules = self._layout.modules
        if not dotted:
            return self._layout.packages.get(folder), folder
        stem = inside(folder, dotted.replace(".", "/"))
        parent, _, name = stem.rpartition("/")
        if parent in modules and (file := modules[parent].get(name)):
            return file, stem if stem in self._layout.packages else None
        if stem in modules:
            return None, stem
        return (f"{stem}.pyx" if stem in self._cython else None), None

    @cached_property
    def _cython(self) -> set[str]:
        return {path[:-4] for path in self._sources.tree.paths if path.endswith(".pyx")}

    def _module(self, name: str) -> _Module:
        if name not in self._modules:
            self._modules[name] = self._find(name)
        return self._modules[name]

    def _find(self, name: str) -> _Module:
        found, folders, owned = None, list[str](), False
        for root, rest in self._candidates(name):
            file, folder = self.look(root.folder, rest)
            found = found or file
            folders += [] if folder is None else [folder]
            holder = self._outermost(root, rest)
            owned = owned or bool(holder)
            # The first regular package of a name hides the others, unless it asks for them.
            if holder and not self._is_open(holder):
                break
        if found:
            return _Module(Link("file", found), tuple(folders))
        if not (owned or self._is_own_namespace(name)):
            return _Module(Link("external", name), tuple(folders))
        return _Module(None, tuple(folders)) if folders else _Module(Link("unresolved", name))

    def _candidates(self, name: str) -> Iterator[tuple[Root, str]]:
        """Each root that may hold `name`, with the part of the name that lies below it."""
        top = name.partition(".")[0]
        modules = self._layout.modules
        for root in self._search.roots:
            if root.package:
                if f"{name}.".startswith(f"{root.package}."):
                    yield root, name[len(root.package) + 1 :]
            elif top in _STANDARD:
                if top in modules[root.folder] and self._may_hide_standard(root.folder, top):
                    yield root, name
            elif self.look(root.folder, top) != (None, None):
                yield root, name

    def _outermost(self, root: Root, rest: str) -> str | None:
        """The file of the first regular package or module on the way to `rest`."""
        folder = root.folder
        for part in [""] * bool(root.package) + rest.split("."):
            file, below = self.look(folder, part)
            if file or below is None:
                return file
            folder = below
        return None

    def _is_open(self, file: str) -> bool:
        # Reading the file is worth it only where another root could add to the package.
        return (
            len(self._search.roots) > 1
            and "__init__" in file
            and OPEN_PACKAGE in self._sources.facts(file).declares
        )

    def _may_hide_standard(self, folder: str, top: str) -> bool:
        if top in _PRELOADED:
            return False
        if folder not in self._search.guessed:
            return folder in self._search.own
        # Scripts do hide it from each other; modules of a namespace package do not.
        name = folder.rpartition("/")[2]
        return not any(is_below(folder, root.folder) for root in self._naming_roots) and not any(
            mention.name[0] == "." or name in mention.name.split(".")
            for file in self._layout.modules[folder].values()
            if file.rpartition("/")[0] == folder
            for mention in self._sources.facts(file).mentions
        )

    def _is_own_namespace(self, name: str) -> bool:
        """Whether a folder with no `__init__` is the package meant, and not just its namesake.

        `alembic/env.py` imports the installed alembic, and `google/api/` does not hold all of
        `google`. So the folder must hold modules, and be in a source root or be imported from.
        """
        for root, rest in self._candidates(name):
            folder, package = root.folder, [root.package] if root.package else []
            for part in rest.split("."):
                if inside(folder, part) not in self._layout.modules:
                    break
                folder = inside(folder, part)
                package.append(part)
            files = self._layout.modules[folder]
            if not package or not any(file.rpartition("/")[0] == folder for file in files.values()):
                continue
            if root in self._naming_roots or any(
                ".".join([*package, module]) in self._every_name for module in files
            ):
                return True
        return False

    @cached_property
    def _every_name(self) -> set[str]:
        return {
            f"{mention.name}.{member}".rstrip(".")
            for path in self._sources.paths
            for mention in self._sources.facts(path).mentions
            for member in ("", *mention.members)
        }

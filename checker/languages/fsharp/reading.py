"""One pass through a file's uses, as one project compiles it."""

from collections.abc import Iterator

from archline.checker.languages.api import Span, Target
from archline.checker.languages.fsharp.catalogue import Catalogue
from archline.checker.languages.fsharp.lookup import Found, Lookup
from archline.checker.languages.fsharp.outline import spelled
from archline.checker.languages.fsharp.scopes import Scopes
from archline.checker.languages.fsharp.sight import Sight
from archline.checker.languages.fsharp.standard import SHARED_ROOTS
from archline.checker.languages.fsharp.uses import Use

Link = tuple[Use, Target]


class Reading:
    """It must be given the uses in their order."""

    def __init__(self, path: str, sight: Sight, catalogue: Catalogue) -> None:
        self._sight = sight
        self._catalogue = catalogue
        self._scopes = Scopes(path, sight, catalogue)
        self._lookup = Lookup(self._scopes, catalogue)
        self._package_roots: set[str] = set()
        self._namespaces = [catalogue.namespaces_in([path, *sight.loaded])]
        for project in sight.projects:
            self._package_roots.update(each.partition(".")[0] for each in project.packages)
            self._namespaces.append(catalogue.namespaces_of(project))

    def links(self, use: Use) -> Iterator[Link]:
        form = use.detail.form
        self._scopes.move_to(use.span.start)
        name = spelled(use.name, Span(0, len(use.name)))
        if form in ("open", "abbreviation"):
            yield from self._open(use, name)
        elif form == "open type":
            found = self._lookup.symbols(name.split("."), form)
            if found:
                yield use, self._target(name, found)
            else:
                yield use, self._not_found(name)
        elif form == "record":
            found = self._lookup.record(use.detail.names.split())
            if len({each.symbol.file for each in found}) == 1:  # or else only types could tell
                yield from self._cited(use, name, found)
        elif form == "operator":
            yield from self._cited(use, name, self._lookup.symbols([name], "expression"))
        elif form in ("type", "attribute", "expression"):
            yield from self._named(use, name)

    def _named(self, use: Use, name: str) -> Iterator[Link]:
        form = use.detail.form
        parts = name.split(".")
        found = _with_arity(self._lookup.symbols(parts, form), parts[-1], use.detail.arity)
        if not use.detail.may_be_pattern:
            found = [each for each in found if each.symbol.declared.kind != "pattern"]
        if form == "attribute":
            found = self._lookup.symbols(f"{name}Attribute".split("."), form) or found
        if form == "expression" and len(parts) > 1 and not any(each.is_whole for each in found):
            extensions = self._lookup.extensions(parts[0], parts[1])
            if extensions:
                yield from self._cited(use, name, extensions)
                found = _with_arity(self._lookup.symbols(parts[:1], "type"), parts[0], None)
        yield from self._cited(use, name, found)
        if not found and len(parts) > 1:
            yield from self._in_no_file(use, parts)

    def _cited(self, use: Use, name: str, found: list[Found]) -> Iterator[Link]:
        if found:
            yield found[0].opened_by or use, self._target(name, found)

    def _open(self, use: Use, name: str) -> Iterator[Link]:
        """An `open` takes every module and namespace of that name."""
        by_module: dict[str, list[Found]] = {}
        for found in self._lookup.symbols(name.split("."), "open"):
            by_module.setdefault(found.symbol.full_name, []).append(found)
        for alike in by_module.values():
            yield use, self._target(name, alike)
        modules = [*reversed(by_module), *self._lookup.abbreviated(name)]
        namespaces = self._lookup.namespaces(name)
        is_platform = name.partition(".")[0] in ("System", "Microsoft")
        if not modules and (is_platform or not any(map(self._is_in_sight, namespaces))):
            yield use, self._not_found(name)
        if use.detail.form == "abbreviation":
            self._lookup.abbreviate(use.detail.names, modules, use.detail.until)
            return
        if is_platform:
            namespaces.append(name)  # its types may hide the repository's
        for container in namespaces + modules:
            self._scopes.open(container, use.detail.until, use)

    def _target(self, name: str, found: list[Found]) -> Target:
        """Among files with no order, nothing decides between two that declare the same."""
        first = found[0].symbol
        for other in found[1:]:
            is_twin = other.symbol.file != first.file and other.symbol.full_name == first.full_name
            is_level = self._scopes.rank_of(other.symbol) == self._scopes.rank_of(first)
            if is_twin and is_level and not first.file.endswith(".cs"):  # which may be partial
                return Target("unresolved", name)
        return Target("file", first.file)

    def _in_no_file(self, use: Use, parts: list[str]) -> Iterator[Link]:
        """Only a name that starts with a namespace says whose it is."""
        if parts[0] == "global":
            parts = parts[1:]
        if use.detail.form == "expression":
            parts = parts[:-1]
        if len(parts) < 2 or not parts[0][:1].isupper():
            return
        if self._is_shared(parts[0]):
            yield use, Target("external", ".".join(parts))
        elif self._is_in_sight(parts[0]):
            length = 2
            while length < len(parts) and self._is_in_sight(".".join(parts[:length])):
                length += 1
            name = ".".join(parts[:length])
            if not self._is_in_sight(name):
                yield use, self._not_found(name)

    def _not_found(self, name: str) -> Target:
        """A module that the project compiles later, or does not refer to, is judged by its file."""
        name = name.removeprefix("global.")
        container, _, last = name.rpartition(".")
        symbols = self._catalogue.named(last).get(container, ())
        files = {each.file for each in symbols if not each.file.endswith(".fsi")}
        is_later = bool(container) and not files.isdisjoint(self._sight.project.files)
        is_complete = all(project.is_complete for project in self._sight.projects)
        root = name.partition(".")[0]
        if is_complete and not self._is_shared(root) and (is_later or self._is_in_sight(root)):
            return Target("unresolved", name, files.pop() if len(files) == 1 else "")
        return Target("external", name)

    def _is_shared(self, root: str) -> bool:
        """Whether outside packages may have namespaces under it."""
        return root in SHARED_ROOTS or root.lower() in self._package_roots

    def _is_in_sight(self, namespace: str) -> bool:
        return any(namespace in namespaces for namespaces in self._namespaces)


def _with_arity(found: list[Found], name: str, arity: int | None) -> list[Found]:
    """Where the number of type arguments is not known, a type that takes none is the likeliest."""
    fitting = []
    for each in found:
        declared = each.symbol.declared
        if declared.name != name or declared.arity in (None, arity or 0):
            fitting.append(each)
    if arity is None:
        return fitting or found
    return fitting

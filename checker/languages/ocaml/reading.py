"""One pass through a file, which gives each name the meaning that it has where it stands."""

from posixpath import basename
from typing import NamedTuple

from archline.checker.files.paths import beside, joined
from archline.checker.languages.api import ParsedFile, Span, Target, WrittenImport
from archline.checker.languages.ocaml.bindings import MODULE_TYPE, NONE, WHOLE_FILE, Binding
from archline.checker.languages.ocaml.dune import module_name
from archline.checker.languages.ocaml.modules import Module, Named, unknown
from archline.checker.languages.ocaml.parsing import Meaning
from archline.checker.languages.ocaml.standard import REPLACEMENTS, is_standard
from archline.checker.languages.ocaml.surroundings import Surroundings

Use = WrittenImport[Meaning]
Link = tuple[Use, Target]


class NotYetRead(Exception):
    """The members of another file's module are needed first."""

    def __init__(self, module: Module) -> None:
        self.module = module


class _InForce(NamedTuple):
    binding: Binding
    named: Named
    opened_by: Use | None = None  # the path after the `open` that brings the name in


class Reading:
    """It fills `module` with the file's members. `links` is complete only with `every_use`."""

    def __init__(
        self,
        path: str,
        parsed: ParsedFile[Meaning, Binding],
        surroundings: Surroundings,
        module: Module,
        *,
        every_use: bool,
    ) -> None:
        self.links: list[Link] = []
        self._path = path
        self._surroundings = surroundings
        self._view = surroundings.view_of(path)
        self._bodies = {WHOLE_FILE: module}  # by where each starts
        self._meanings: dict[int, tuple[Named, Use]] = {}  # of the paths, by offset
        self._bound: dict[str, list[_InForce]] = {}  # by a definition, or as an opened member
        self._incomplete_opens: list[_InForce] = []
        self._replacing_opens: list[_InForce] = []  # of `Core` and its like

        needed = {binding.path for binding in parsed.declarations}
        steps: list[tuple[int, Binding | Use]] = []
        for number, name in enumerate(self._view.opens):
            offset = 2 * (number - len(self._view.opens)) + WHOLE_FILE  # before the file's start
            steps.append((offset, WrittenImport(0, name, Span(offset, offset), "module")))
            steps.append((offset + 1, Binding(offset + 1, 2**62, "open", "", NONE, offset)))
        steps += [(binding.start, binding) for binding in parsed.declarations]
        for use in parsed.imports:
            if use.detail != "file" and (every_use or use.span.start in needed):
                steps.append((use.span.start, use))
        steps.sort(key=lambda step: step[0])
        self._ahead = [step for _, step in reversed(steps)]

    def run(self) -> None:
        """Raises `NotYetRead`, and can then be called again to go on from there."""
        while self._ahead:
            step = self._ahead[-1]
            if isinstance(step, Binding):
                self._bind(step)
            else:
                self._follow(step)
            self._ahead.pop()

    def _bind(self, binding: Binding) -> None:
        named, use = self._meanings.get(binding.path, (unknown(), None))
        if binding.body != NONE:
            named = Named(self._body(binding.body))
        if binding.name:
            named = Named(named.module, self._passed_on(binding, named))
            self._bound.setdefault(binding.name, []).append(_InForce(binding, named))
            self._body(binding.owner).members[binding.name] = named
            return
        members = _members_of(named.module)
        if binding.without:
            taken_out = binding.without.split()
            members = {name: members[name] for name in members if name not in taken_out}
            named = Named(Module(members, named.module.is_complete))
        opened_by = use if use and use.line else None  # a flag's `-open` has no line
        for name, member in members.items():
            self._bound.setdefault(name, []).append(_InForce(binding, member, opened_by))
        if not named.module.is_complete:
            self._incomplete_opens.append(_InForce(binding, named))
        if named.module.replaces_standard:
            self._replacing_opens.append(_InForce(binding, named))
        if binding.kind == "include":
            owner = self._body(binding.owner)
            owner.members.update(members)
            owner.is_complete &= named.module.is_complete
            owner.replaces_standard |= named.module.replaces_standard

    def _passed_on(self, binding: Binding, named: Named) -> list[str]:
        """A main module's `module Foo = Foo` does what dune's wrapper would: it shows the file."""
        if binding.kind != "alias" or not self._view.is_wrapper or not named.files:
            return []
        name = module_name(basename(named.files[0]))
        if any(name in names and names[name].files == named.files for names in self._view.own):
            return list(named.files)
        return []

    def _body(self, start: int) -> Module:
        return self._bodies.setdefault(start, Module())

    def _follow(self, use: Use) -> None:
        parts = use.name.split(".")
        if use.detail == "module type":
            parts[-1] = MODULE_TYPE + parts[-1]
        named, cited_at = self._first(parts[0], use)
        links: list[Link] = []
        if named is None:
            links += self._outside(use, parts)
            named = Named(Module(is_complete=False, replaces_standard=parts[-1] in REPLACEMENTS))
            parts = parts[:1]
        elif named.is_ambiguous:
            links.append((use, Target("unresolved", parts[0])))
            named = unknown()
        links += [(cited_at, Target("file", file)) for file in named.files]

        for number, part in enumerate(parts[1:], start=2):
            around = named.module
            if part not in _members_of(around):
                links += self._missing(use, ".".join(parts[:number]), around)
                named = unknown()
                break
            named = around.members[part]
            links += [(use, Target("file", file)) for file in named.files]
        self.links += links
        self._meanings[use.span.start] = (named, use)

    def _first(self, name: str, use: Use) -> tuple[Named | None, Use]:
        """What the first name of a path means, and the use that brings it in."""
        offset = use.span.start
        bound = _latest(self._bound.get(name, []), offset)
        replacing = _latest(self._replacing_opens, offset)
        is_replaced = replacing and (not bound or bound.binding.start < replacing.binding.start)
        if is_replaced and is_standard(name):
            return None, use
        if bound:
            return bound.named, bound.opened_by or use
        is_itself = name == module_name(basename(self._path))
        for names in self._view.own:
            if name in names and not is_itself:
                return names[name], use
            is_itself = is_itself and name not in names
        for names in self._view.others:
            if name in names and not self._is_this_file(names[name]):
                return names[name], use
        if self._view.has_no_build:
            return self._surroundings.anywhere(self._path, name), use
        return None, use

    def _is_this_file(self, named: Named) -> bool:
        stem = self._path.rpartition(".")[0]
        return any(file.rpartition(".")[0] == stem for file in named.files)

    def _outside(self, use: Use, parts: list[str]) -> list[Link]:
        """A name that nothing here has is a library's, unless there is no library to have it."""
        name = parts[0]
        if name.startswith(MODULE_TYPE):
            return []
        incomplete_open = _latest(self._incomplete_opens, use.span.start)
        is_all_known = self._view.is_complete and incomplete_open is None
        if is_all_known and not is_standard(name) and "__" not in name:
            return [(use, Target("unresolved", name, beside(self._path, _file_name(name))))]
        return [(use, Target("external", name))]

    def _missing(self, use: Use, name: str, around: Module) -> list[Link]:
        last = name.rpartition(".")[2]
        if around.wrapped_folder is None or not around.is_complete or last.startswith(MODULE_TYPE):
            return []
        return [(use, Target("unresolved", name, joined(around.wrapped_folder, _file_name(last))))]


def _members_of(module: Module) -> dict[str, Named]:
    if module.source:
        raise NotYetRead(module)
    return module.members


def _latest(bindings: list[_InForce], offset: int) -> _InForce | None:
    """The last that is in force. Those that have ended are dropped, as offsets only grow."""
    while bindings and bindings[-1].binding.end <= offset:
        bindings.pop()
    return bindings[-1] if bindings else None


def _file_name(module: str) -> str:
    return f"{module[:1].lower()}{module[1:]}.ml"

"""tach's layers, which are judged before anything that a module declares."""

from collections.abc import Iterator

from archline.canonical.base.wording import did_you_mean, quote
from archline.checker.peers.rule_parts import Rule, Selector, sentences
from archline.checker.peers.table import Table
from archline.checker.peers.tach.config import Module
from archline.checker.peers.tach.modules import Modules, whole
from archline.checker.peers.translation import Omission


class Layers:
    def __init__(self, settings: Table, modules: Modules) -> None:
        self._modules = modules
        self._comment = settings.comment("layers")
        self._need_depends_on = settings.flag("layers_explicit_depends_on")
        self._names: list[str] = []  # top first
        self._closed: set[str] = set()
        self.omissions: list[Omission] = []
        for table in settings.tables("layers", string_key="name"):
            table.require("name")
            self.omissions += table.unknown_keys(("name", "closed"), "a layer")
            self._names.append(table.text("name"))
            if table.flag("closed"):
                self._closed.add(table.text("name"))
        for each in modules.all:
            if each.layer and each.layer not in self._names:
                advice = did_you_mean(each.layer, self._names)
                cause = f"{quote(each.layer)} is not in `layers`; {advice}"
                self.omissions.append(Omission(f"layer of {each.name}", each.place, cause))

    def allow(self, source_layer: str, target: Module) -> bool:
        """Whether the layers allow the import, whatever its module declares."""
        if self._need_depends_on and not target.is_utility:
            return False
        return target.layer in self._below(source_layer)

    def rules(self) -> Iterator[Rule]:
        stack = [self._files([name]) for name in self._names]
        stack = [layer for layer in stack if layer]
        if len(stack) > 1:
            reason = sentences([" > ".join(self._names), self._comment])
            yield {"id": "layers", "reason": reason, "layers": stack}
        for position, name in enumerate(self._names):
            sources = self._files(self._names[:position])
            targets = self._files(self._below(name))
            if name in self._closed and sources and targets:
                reason = f"What lies below the layer {name} is reached only through it."
                rule = {"id": f"{name}-is-closed", "reason": reason}
                yield rule | {"source": sources, "deny": targets}

    def _below(self, layer: str) -> list[str]:
        if layer not in self._names:
            return []
        return self._names[self._names.index(layer) + 1 :]

    def _files(self, layers: list[str]) -> list[Selector]:
        members = [each for each in self._modules.all if each.layer in layers]
        return self._modules.selectors(map(whole, members))

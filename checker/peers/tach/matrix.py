"""The matrix for a whole tach config."""

from collections.abc import Iterator
from typing import Any

from archline.checker.files.globs import covers, fixed_part
from archline.checker.peers.python_code import python_in, python_path
from archline.checker.peers.rule_ids import RuleIds
from archline.checker.peers.rule_parts import Rule, Selector, less, one_or_list
from archline.checker.peers.table import Table
from archline.checker.peers.tach.config import Declarations, Interface
from archline.checker.peers.tach.dependencies import DependencyRules
from archline.checker.peers.tach.interfaces import InterfaceRules
from archline.checker.peers.tach.layers import Layers
from archline.checker.peers.tach.modules import Modules, whole
from archline.checker.peers.tach.settings import (
    ignore_comments,
    notes_on,
    omissions_of,
    read_settings,
    severity_of,
)
from archline.checker.peers.tach.sources import Sources
from archline.checker.peers.tach.strict import strict_interface
from archline.checker.peers.translation import Omission, PeerConfig, Translation

_ROOT_TREATMENTS = ("ignore", "allow", "dependenciesonly", "forbid")


def translate(config: PeerConfig) -> Translation:
    """Raises `InvalidInput` for a fault in the config, and `ArchlineError` for one in a domain."""
    return _Translator(config).translation()


class _Translator:
    def __init__(self, config: PeerConfig) -> None:
        self._config = config
        self._tree = config.project.tree
        self._settings: Table = read_settings(config.path, config.text)
        self._sources = Sources(config, self._settings)
        self._declared = Declarations()
        self._declared.add(self._settings)
        for path, domain in self._sources.domains():
            self._declared.add_domain(self._tree, path, domain)
        # The other three differ only in what tach lets its config say about the root.
        self._has_root = (
            self._settings.choice("root_module", _ROOT_TREATMENTS, "ignore") != "ignore"
        )
        self._modules = Modules(self._declared.modules, self._sources, has_root=self._has_root)
        if not self._modules.all:
            raise self._settings.fault(
                "modules", "has no dotted path, so there is nothing to translate"
            )
        self._projects = self._sources.projects()
        self._local_imports = severity_of(self._settings, "local_imports", "error")
        self._omissions = [*omissions_of(self._settings), *self._declared.omissions]

    def translation(self) -> Translation:
        settings = self._settings
        ids = RuleIds()
        rules = []
        for rule in self._rules():
            for variant in self._by_scope(self._completed(rule)):
                rules.append(variant | {"id": ids.new(variant["id"])})
        matrix = self._reach() | ignore_comments(settings) | {"rules": rules}
        folders = [root for root in self._sources.roots if root in self._sources.code.folders]
        notes = [*self._sources.notes, *self._declared.notes]
        notes += notes_on(settings, self._declared.modules)
        if len(self._projects) > 1:
            notes.append(
                "the source roots are in several projects, and `tach check` skips the imports"
                " between those; remove the exceptions that say so to have them judged"
            )
        omissions = list(dict.fromkeys(self._omissions))
        searched = python_path(self._config.project.tree, folders)
        return Translation("tach", matrix, folders, omissions, notes, searched)

    def _rules(self) -> Iterator[Rule]:
        layers = Layers(self._settings, self._modules)
        yield from layers.rules()
        dependencies = DependencyRules(self._modules, layers, is_exact=self._is_exact())
        yield from dependencies.rules()
        yield from dependencies.external_rules(self._settings.table("external").texts("exclude"))
        interfaces = InterfaceRules(self._interfaces(), self._modules, self._sources.module_names())
        yield from interfaces.rules()
        self._omissions += layers.omissions + interfaces.omissions

    def _is_exact(self) -> bool:
        if not self._settings.flag("exact"):
            return False
        if self._local_imports == "warning":
            cause = 'with local_imports = "warn", no one rule sees all of a module\'s imports'
            self._omissions.append(Omission("exact", self._settings.place("exact"), cause))
            return False
        return True

    def _interfaces(self) -> list[Interface]:
        interfaces = []
        for declared in self._modules.all:
            if declared.is_strict:
                result = strict_interface(declared, self._sources, self._tree)
                if isinstance(result, Omission):
                    self._omissions.append(result)
                else:
                    interfaces.append(result)
        return interfaces + self._declared.interfaces

    def _completed(self, rule: Rule) -> Rule:
        """The rule with the keys that say which imports tach counts, and with no empty ones."""
        exceptions = rule.pop("except", []) + list(self._between_projects(rule))
        if not rule["reason"]:
            del rule["reason"]
        rule["typeOnly"] = "count"
        if self._settings.flag("ignore_type_checking_imports", default=True):
            rule["typeOnly"] = "ignore"
        rule["zones"] = "all"
        if exceptions:
            rule["except"] = exceptions
        return rule

    def _between_projects(self, rule: Rule) -> Iterator[Rule]:
        if len(self._projects) == 1:
            return
        for roots in self._projects:
            if any(_may_judge(rule, root) for root in roots):
                files = [self._sources.files_of(root) for root in roots]
                yield {
                    "from": one_or_list(files),
                    "to": less({"path": "**"}, files),
                    "reason": "tach check skips imports between projects.",
                    "optional": True,
                }

    def _by_scope(self, rule: Rule) -> Iterator[Rule]:
        """The rule, or two of them where imports in functions only get a warning."""
        if self._local_imports == "error":
            yield rule
        elif self._local_imports == "off":
            yield rule | {"deferred": "ignore"}
        elif rule.get("severity") == "warning":
            yield rule
        else:
            yield rule | {"deferred": "ignore"}
            yield rule | {"id": f"{rule['id']}-local", "deferred": "only", "severity": "warning"}

    def _reach(self) -> dict[str, Any]:
        """The keys that say which files can be imported, and which of those tach does not read."""
        unseen = [*self._sources.excluded_by_name(), {"unresolved": True}]
        if not self._has_root:
            unseen += self._modules.outside_modules()
        within = []
        for glob in self._sources.root_globs:
            files = less(python_in(glob), unseen)
            if glob not in self._sources.code.folders:  # tach does not mind an empty source root
                files["optional"] = True
            within.append(files)

        unjudged: list[Selector] = [{"path": glob} for glob in self._sources.excluded]
        unjudged.append({"path": "**/.*"})
        unchecked = [whole(each) for each in self._modules.all if each.is_unchecked]
        unjudged += self._modules.selectors(unchecked)
        return {"within": [*within, {"package": "*"}], "unjudged": unjudged}


def _may_judge(rule: Rule, root: str) -> bool:
    """Whether the rule's source could have a file in that source root."""
    sources = rule.get("source", {"path": "**"})
    if isinstance(sources, dict):
        sources = [sources]
    for selector in sources:
        start = fixed_part(selector.get("module") or selector["path"])
        if covers(root, start) or covers(start, root):
            return True
    return False

"""The matrix for a whole import-linter config."""

from archline.canonical.base.errors import InvalidInput
from archline.checker.peers.import_linter import ignores
from archline.checker.peers.import_linter.config import SETTINGS, Contract, read_config
from archline.checker.peers.import_linter.contracts import CONTRACT_TYPES
from archline.checker.peers.import_linter.names import Names
from archline.checker.peers.python_code import python_in, python_path
from archline.checker.peers.rule_ids import RuleIds
from archline.checker.peers.rule_parts import Rule, Selector, one_or_list, optional, sentences
from archline.checker.peers.table import Table
from archline.checker.peers.translation import Omission, PeerConfig, Translation

_GUIDANCE_KEY = "broken_contract_guidance"
_COMMON_KEYS = ("id", "name", "type", _GUIDANCE_KEY, *ignores.KEYS)


def translate(config: PeerConfig) -> Translation:
    """Raises `InvalidInput` for a config that import-linter could not use either."""
    settings, contracts = read_config(config.path, config.text)
    translator = _Translator(config, settings)
    if not contracts:
        raise InvalidInput("there is no contract to translate", settings.place().line)
    for contract in contracts:
        translator.add(contract)
    return translator.finish()


class _Translator:
    def __init__(self, config: PeerConfig, settings: Table) -> None:
        roots = settings.items("root_packages") or settings.items("root_package")
        if not roots:
            raise settings.fault("root_package", "is missing")
        self._names = Names(config, roots, has_external=settings.flag("include_external_packages"))
        self._custom_types = [
            line.partition(":")[0].strip() for line in settings.texts("contract_types")
        ]
        self._counted_imports = {"typeOnly": "count", "zones": "all"}
        if settings.flag("exclude_type_checking_imports"):
            self._counted_imports["typeOnly"] = "ignore"
        self._ids = RuleIds()
        self._rules: list[Rule] = []
        self._omissions: list[Omission] = []
        self._notes: list[str] = []
        self._tree = config.project.tree
        for unknown in settings.unknown_keys(SETTINGS):
            self._notes.append(f"{unknown.place}: import-linter itself ignores {unknown.name}")

    def add(self, contract: Contract) -> None:
        table = contract.table
        type_name = table.text("type")
        if type_name in self._custom_types or type_name not in CONTRACT_TYPES:
            self._omit(contract, f"the contract type {type_name} is not one of import-linter's own")
            return
        contract_type = CONTRACT_TYPES[type_name]
        for key in contract_type.required_keys:
            table.require(key)
        known_keys = (*_COMMON_KEYS, *contract_type.required_keys, *contract_type.other_keys)
        self._omissions += table.unknown_keys(known_keys, contract.name)

        exceptions = ignores.exceptions_of(table, self._names, self._notes)
        results = list(contract_type.translate(contract, self._names))
        if not results:
            self._omit(contract, "one of its lists names no module of the root packages")
        for result in results:
            if isinstance(result, Omission):
                self._omissions.append(result)
                continue
            if isinstance(result, str):
                self._notes.append(result)
                continue
            rule = {"id": self._ids.new(contract.id), "reason": _reason(contract)}
            own_exceptions = result.pop("except", [])
            self._rules.append(
                rule | result | self._counted_imports | {"except": own_exceptions + exceptions}
            )

    def finish(self) -> Translation:
        outside_code = self._names.named_outside_code()
        for rule in self._rules:
            if rule.get("transitive") and outside_code:
                rule["except"].append(_end_of_chains(outside_code))
            if not rule["except"]:
                del rule["except"]
        return Translation(
            "import-linter",
            {"within": self._graph(), "rules": self._rules},
            [root.folder for root in self._names.roots],
            self._omissions,
            self._notes,
            self._python_path(),
        )

    def _python_path(self) -> list[str]:
        """A root package with no `__init__.py` would pass for a folder of scripts."""
        roots = self._names.roots
        folders = python_path(self._tree, [root.holder for root in roots])
        plain = [root for root in roots if not self._tree.has(f"{root.folder}/__init__.py")]
        return list(dict.fromkeys(folders + [root.holder for root in plain]))

    def _graph(self) -> list[Selector]:
        """What import-linter has in its graph, as far as a contract can tell."""
        names = self._names
        selectors = [python_in(root.folder) for root in names.roots]
        selectors += optional(names.named_outside_code())
        if names.named_packages:
            selectors.append({"package": "*"})
        return selectors

    def _omit(self, contract: Contract, cause: str) -> None:
        self._omissions.append(Omission(contract.name, contract.table.place(), cause))


def _end_of_chains(outside_code: list[Selector]) -> Rule:
    return {
        "from": one_or_list(outside_code),
        "to": [{"path": "**"}, {"package": "*"}],
        "reason": "A chain ends where it leaves the root packages.",
        "optional": True,
    }


def _reason(contract: Contract) -> str:
    """The contract's name, comments and guidance. Comments on its exceptions go to those."""
    table = contract.table
    texts = [contract.name, table.comment()]
    texts += [table.comment(key) for key in table.values if key not in ignores.LIST_KEYS]
    texts.append(" ".join(table.texts(_GUIDANCE_KEY)).replace("\n", " "))
    return sentences(texts)

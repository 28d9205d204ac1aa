"""Finding the settings and the contracts in import-linter's INI or TOML."""

from typing import NamedTuple

from archline.checker.peers.ini_table import ini_table
from archline.checker.peers.table import Table
from archline.checker.peers.toml_table import toml_table

_SECTION = "importlinter"

SETTINGS = (
    "root_package",
    "root_packages",
    "include_external_packages",
    "exclude_type_checking_imports",
    "contract_types",
    "contracts",
)


class Contract(NamedTuple):
    id: str  # or its name, where it has none
    name: str
    table: Table


class LinterConfig(NamedTuple):
    settings: Table
    contracts: list[Contract]


def read_config(path: str, text: str) -> LinterConfig:
    """Raises `InvalidInput`."""
    if path.lower().endswith(".toml"):
        return _from_toml(toml_table(path, text))
    return _from_ini(ini_table(path, text, _SECTION))


def _from_toml(document: Table) -> LinterConfig:
    settings = document  # a file of import-linter's own needs no [tool.importlinter]
    if _SECTION in document.table("tool"):
        settings = document.table("tool").table(_SECTION)
    contracts = [_contract(table, "") for table in settings.tables("contracts")]
    return LinterConfig(settings, contracts)


def _from_ini(document: Table) -> LinterConfig:
    contracts = []
    for section in document.values:
        if section.startswith(f"{_SECTION}:"):
            contracts.append(_contract(document.table(section), section.rpartition(":")[2]))
    return LinterConfig(document.table(_SECTION), contracts)


def _contract(table: Table, section_id: str) -> Contract:
    table.require("type")
    contract_id = table.word("id", section_id)
    name = " ".join(table.texts("name")) or contract_id or table.text("type")
    return Contract(contract_id or name.lower(), name, table)

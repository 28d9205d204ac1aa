"""A generated Python package of 8,000 files, which archline and import-linter both guard.

Its modules have the sizes of a real project's, and their imports break no rule.
"""

import json
import random
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from measure import Command, Row
from workloads import git, stage

_LAYERS = ("web", "services", "domain", "storage")  # top first
_TOPS = (*_LAYERS, "common", "vendors")  # each imports only from itself and those after it
_MAY_USE_VENDORS = ("web", "services", "vendors")
_FILES = 8_000
_PACKAGES_IN_A_TOP = 12
_FOLDERS_IN_A_PACKAGE = 8
_STANDARD = ("os", "re", "json", "logging", "datetime", "itertools", "functools", "decimal")
_OUTSIDE = ("requests", "sqlalchemy", "pydantic", "attrs")

_CONTRACTS = f"""\
[importlinter]
root_package = shop

[importlinter:contract:layers]
name = layers
type = layers
containers = shop
layers =
    {(chr(10) + "    ").join(_LAYERS)}

[importlinter:contract:forbidden]
name = forbidden
type = forbidden
source_modules = shop.domain
forbidden_modules = shop.vendors

[importlinter:contract:acyclic]
name = acyclic
type = acyclic_siblings
ancestors = shop
"""
_RULES = [
    {"id": "layers", "layers": [{"module": f"shop/{top}"} for top in _LAYERS], "transitive": True},
    {
        "id": "forbidden",
        "source": {"module": "shop/domain"},
        "deny": [{"module": "shop/vendors"}],
        "transitive": True,
    },
    {"id": "acyclic", "source": {"module": "shop"}, "acyclic": "siblings"},
]
# No one of these imports is forbidden. Together they break each of the three rules.
_PLANTED = {
    "shop/domain/planted.py": b"import shop.common.planted\n",
    "shop/common/planted.py": b"import shop.web.planted\nimport shop.vendors.planted\n",
    "shop/web/planted.py": b"",
    "shop/vendors/planted.py": b"",
}
_CLASS = '''

class Part{number}:
    """Holds the rows of one kind, and adds up those that are still open."""

    def __init__(self, rows: list[dict], limit: int = {number}) -> None:
        self.rows = rows
        self.limit = limit

    def total(self, currency: str = "EUR") -> int:
        # A closed row has been counted before.
        amounts = [row["amount"] for row in self.rows if row.get("state") != "closed"]
        if len(amounts) > self.limit:
            raise ValueError(f"{{len(amounts)}} rows in {{currency}} are too many")
        return sum(amounts)
'''


def package(tools: Path, scratch: Path) -> Iterator[Row]:
    folder = scratch / "package"
    subprocess.run([sys.executable, __file__, folder], check=True)
    archline = str(tools / "archline")
    linter = str(tools / "lint-imports")
    _require_same_verdicts(archline, linter, folder)

    cold = Command("archline", [archline, "check", "--no-cache"], folder)
    cold_peer = Command("lint-imports --no-cache", [linter, "--no-cache"], folder)
    yield Row("check, 8,000 files, cold", cold, cold_peer, 1, runs=9)
    warm_peer = Command("lint-imports, cache warm", [linter], folder)
    warm = Command("archline", [archline, "check"], folder)
    yield Row("check, 8,000 files, cache warm", warm, warm_peer, 1, runs=9)

    edited = min((folder / "shop" / "services").rglob("m*.py"))

    def stage_an_edit() -> None:
        stage(folder, {str(edited.relative_to(folder)): edited.read_bytes() + b"# Edited\n"})

    staged = Command("archline", [archline, "check", "--staged"], folder, stage_an_edit)
    yield Row("check --staged, 8,000 files, one staged", staged, warm_peer, runs=9)


def _require_same_verdicts(archline: str, linter: str, folder: Path) -> None:
    """Both tools must find the planted chains. Each timed run then has to pass without them."""
    stage(folder, _PLANTED)
    ours = _output([archline, "check", "--no-cache"], folder)
    theirs = _output([linter, "--no-cache"], folder)
    git(folder, "reset", "--quiet", "--hard")
    for rule in _RULES:
        if f"(rule {rule['id']})" not in ours or f"{rule['id']} BROKEN" not in theirs:
            sys.exit(f"the tools do not both find that {rule['id']} is broken:\n{ours}\n{theirs}")
    if "shop/common/planted.py" not in ours or "shop.common.planted" not in theirs:
        sys.exit(f"the tools do not both show the planted chain:\n{ours}\n{theirs}")


def _output(arguments: list[str], folder: Path) -> str:
    return subprocess.run(arguments, cwd=folder, capture_output=True, text=True).stdout


def _folders() -> list[str]:
    """Those that hold the modules."""
    folders = []
    for top in _TOPS:
        for outer in range(_PACKAGES_IN_A_TOP):
            folders += [f"shop/{top}/p{outer}/f{inner}" for inner in range(_FOLDERS_IN_A_PACKAGE)]
    return folders


def _imported(rng: random.Random, modules: list[str], position: int) -> Iterator[str]:
    """Only modules that come later, so there is no cycle. Half are near, and half anywhere."""
    may_use_vendors = modules[position].split("/")[1] in _MAY_USE_VENDORS
    later = range(position + 1, len(modules))
    wanted = min(round(rng.expovariate(1 / 5)), len(later))
    while wanted:
        module = modules[rng.choice(rng.choice([later[:40], later]))]
        if may_use_vendors or not module.startswith("shop/vendors/"):
            yield module
        wanted -= 1


def _source(rng: random.Random, modules: list[str], position: int) -> str:
    lines = [f'"""The parts of {modules[position]}."""', ""]
    lines += [f"import {name}" for name in rng.sample(_STANDARD, rng.randrange(4))]
    lines += [f"import {name}" for name in rng.sample(_OUTSIDE, rng.randrange(2))]
    for module in sorted(set(_imported(rng, modules, position))):
        parent, _, name = module.replace("/", ".").rpartition(".")
        forms = [f"from {parent}.{name} import Part0", f"from {parent} import {name}"]
        if modules[position].startswith(f"{module.rpartition('/')[0]}/"):
            forms = [f"from .{name} import Part0"]
        lines.append(rng.choice(forms))
    classes = range(1 + int(rng.lognormvariate(1.8, 1)))
    return "\n".join(lines) + "\n" + "".join(_CLASS.format(number=number) for number in classes)


def _write(root: Path) -> None:
    rng = random.Random(1)
    folders = _folders()
    packages = {parent for folder in folders for parent in Path(folder, "m").parents[:-1]}
    for folder in packages:
        (root / folder).mkdir(parents=True, exist_ok=True)
        (root / folder / "__init__.py").touch()
    count = _FILES - len(packages)
    modules = [f"{folders[number * len(folders) // count]}/m{number}" for number in range(count)]
    for position, module in enumerate(modules):
        (root / f"{module}.py").write_text(_source(rng, modules, position))
    (root / ".importlinter").write_text(_CONTRACTS)
    (root / "architecture.matrix.json").write_text(json.dumps({"rules": _RULES}, indent=2))
    git(root, "init", "--quiet")
    git(root, "add", ".")
    git(root, "-c", "gc.auto=0", "commit", "--quiet", "--no-verify", "--message", "Start")
    git(root, "gc", "--quiet")  # as a clone has it, and not in the background of a timed run


if __name__ == "__main__":
    _write(Path(sys.argv[1]))

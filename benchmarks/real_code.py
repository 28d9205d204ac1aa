"""Django and rxjs, each as a repository that archline and its peer both guard."""

import json
import shutil
import subprocess
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

from measure import Command, Row
from workloads import git, stage

_CONTRACT = """\
[importlinter]
root_package = django

[importlinter:contract:1]
name = Utilities do not know the admin
type = forbidden
source_modules = django.utils
forbidden_modules = django.contrib.admin
allow_indirect_imports = True
"""
_CRUISER_RULES = {
    "forbidden": [{"name": "R1", "from": {"path": "^src/internal/util"}, "to": {"path": "ajax"}}],
    "options": {"tsPreCompilationDeps": True},
}


def code(tools: Path, scratch: Path) -> Iterator[Row]:
    archline, downloads = str(tools / "archline"), tools.parent / "downloads"
    downloads.mkdir(exist_ok=True)
    either = (0, 1)  # real code has cycles

    django = _django(tools, scratch / "django")
    linter = str(tools / "lint-imports")
    cold = Command("archline", [archline, "check", "--no-cache"], django, statuses=either)
    peer = Command("lint-imports --no-cache", [linter, "--no-cache"], django)
    yield Row("check with reconcile, Django, cold", cold, peer, 0.9, runs=15)

    edited = django / "django" / "shortcuts.py"

    def stage_an_edit() -> None:
        stage(django, {"django/shortcuts.py": edited.read_bytes() + b"# Edited\n"})

    hook = Command("archline", [archline, "hook"], django, stage_an_edit, either)
    peer = Command("lint-imports, cache warm", [linter], django)
    yield Row("hook with reconcile, Django, one file staged", hook, peer, 0.6, runs=25)

    rxjs = _rxjs(tools, downloads, scratch / "rxjs")
    cruiser = str(downloads / "node_modules" / ".bin" / "depcruise")
    peer = Command("dependency-cruiser", [cruiser, "--config", "rules.json", "src"], rxjs)
    yield Row("check with reconcile, rxjs, cold", cold._replace(folder=rxjs), peer, 0.3)


def wheel_of(tools: Path, name: str, version: str) -> Path:
    """It is downloaded once, and only read, so it may be for a newer Python than this one."""
    downloads = tools.parent / "downloads"
    wheel = downloads / f"{name}-{version}-py3-none-any.whl"
    if not wheel.exists():
        options = ["--quiet", "--no-deps", "--ignore-requires-python", "--dest", downloads]
        subprocess.run([tools / "pip", "download", *options, f"{name}=={version}"], check=True)
    return wheel


def _django(tools: Path, folder: Path) -> Path:
    with zipfile.ZipFile(wheel_of(tools, "django", "5.2.20")) as wheel:
        # import-linter reads only Python, so both get Django without the admin's scripts.
        names = [name for name in wheel.namelist() if name.startswith("django/")]
        wheel.extractall(folder, [name for name in names if not name.endswith(".js")])
    (folder / ".importlinter").write_text(_CONTRACT)
    rule = {"id": "R1", "source": "django.utils", "deny": ["django.contrib"]}
    return adopt(tools, folder, rule, ["django", "--depth", "1"])


def _rxjs(tools: Path, downloads: Path, folder: Path) -> Path:
    if not (downloads / "node_modules").exists():
        packages = ["dependency-cruiser@17", "typescript@5"]
        subprocess.run(["npm", "install", "--silent", "--prefix", downloads, *packages], check=True)
        subprocess.run(
            ["npm", "pack", "--silent", "rxjs@7.8.2"],
            cwd=downloads,
            check=True,
            capture_output=True,
        )
    with tarfile.open(downloads / "rxjs-7.8.2.tgz") as archive:
        archive.extractall(folder.parent / "unpacked", filter="data")
    shutil.copytree(folder.parent / "unpacked" / "package" / "src", folder / "src")
    for config in (folder / "src").glob("tsconfig*.json"):
        config.unlink()  # they extend a file that the package leaves out
    (folder / "rules.json").write_text(json.dumps(_CRUISER_RULES))
    rule = {"id": "R1", "source": "internal.util", "deny": ["internal.ajax"]}
    return adopt(tools, folder, rule, ["src", "--depth", "2"])


def adopt(tools: Path, folder: Path, rule: dict | None, init: list[str]) -> Path:
    """Makes the folder a repository that `archline init` has set up, with that rule if any."""
    git(folder, "init", "--quiet")
    git(folder, "config", "gc.auto", "0")  # or it would run in the background of a timed run
    (folder / ".gitignore").write_text(".import_linter_cache\n")
    if rule is not None:
        (folder / "architecture.matrix.json").write_text(json.dumps({"rules": [rule]}))
    subprocess.run([tools / "archline", "init", *init], cwd=folder, check=True, capture_output=True)
    git(folder, "add", ".")
    git(folder, "commit", "--quiet", "--no-verify", "--message", "Start")
    git(folder, "gc", "--quiet")  # as a clone has it
    return folder

"""Home Assistant: 8,000 Python files among 42,000, guarded by archline and by import-linter."""

import subprocess
import zipfile
from collections.abc import Iterator
from pathlib import Path

from measure import Command, Row
from real_code import adopt, wheel_of
from workloads import git, stage

_EDITED = "homeassistant/components/hue/light.py"
_ROOT = "[importlinter]\nroot_package = homeassistant\n"
_DIRECT = """
[importlinter:contract:direct]
name = Utilities know no component
type = forbidden
source_modules = homeassistant.util
forbidden_modules = homeassistant.components
allow_indirect_imports = True
"""
_CHAINS_AND_CYCLES = """
[importlinter:contract:chains]
name = Utilities reach no component
type = forbidden
source_modules = homeassistant.util
forbidden_modules = homeassistant.components

[importlinter:contract:cycles]
name = No cycles
type = acyclic_siblings
ancestors = homeassistant
"""
_BROKEN = (1,)  # import-linter has no baseline, and the code breaks each contract already


def home_assistant(tools: Path, scratch: Path) -> Iterator[Row]:
    archline = str(tools / "archline")
    linter = str(tools / "lint-imports")
    folder = _unpacked(tools, scratch / "home-assistant", _DIRECT)
    rule = {"id": "R1", "source": "homeassistant.util", "deny": ["homeassistant.components"]}
    adopt(tools, folder, rule, ["homeassistant"])
    warm_peer = Command("lint-imports, cache warm", [linter], folder, statuses=_BROKEN)

    def hook_after(edit) -> Command:
        def commit_and_edit() -> None:
            git(folder, "commit", "--quiet", "--no-verify", "--allow-empty", "--message", "Edit")
            stage(folder, edit((folder / _EDITED).read_bytes()))

        return Command("archline", [archline, "hook"], folder, commit_and_edit)

    for work, edit, target in (
        ("an edit that changes no import", _with_a_comment, 0.15),
        ("an allowed import added", _with_an_import, 0.3),
        ("a file added", _with_a_new_file, None),
    ):
        yield Row(f"hook, Home Assistant, {work}", hook_after(edit), warm_peer, target, runs=11)

    cold = Command("archline", [archline, "check", "--no-cache"], folder)
    peer = Command("lint-imports --no-cache", [linter, "--no-cache"], folder, statuses=_BROKEN)
    yield Row("check, Home Assistant, cold", cold, peer, 0.9, runs=9, clock_target=0.9)

    folder = _unpacked(tools, scratch / "home-assistant-translated", _CHAINS_AND_CYCLES)
    adopt(tools, folder, None, ["--from", ".importlinter"])
    check = Command("archline", [archline, "check"], folder)
    peer = warm_peer._replace(folder=folder)
    _require_recorded(folder, "SRC_DISALLOWED_IMPORT", "SRC_CYCLE")
    yield Row("check, Home Assistant, chains and cycles, cache warm", check, peer, 0.7)


def _with_a_comment(text: bytes) -> dict[str, bytes]:
    return {_EDITED: b"# This moves every import down a line.\n" + text}


def _with_an_import(text: bytes) -> dict[str, bytes]:
    return {_EDITED: text + b"import homeassistant.const\n"}


def _with_a_new_file(text: bytes) -> dict[str, bytes]:
    new_file = _EDITED.replace("light", f"light_{len(text)}")
    return _with_a_comment(text) | {new_file: text}


def _unpacked(tools: Path, folder: Path, contracts: str) -> Path:
    with zipfile.ZipFile(wheel_of(tools, "homeassistant", "2025.4.4")) as wheel:
        names = [name for name in wheel.namelist() if name.startswith("homeassistant/")]
        wheel.extractall(folder, names)
    (folder / ".importlinter").write_text(_ROOT + contracts)
    return folder


def _require_recorded(folder: Path, *codes: str) -> None:
    """Each timed run must find again what breaks both contracts, and match it to its record."""
    for code in codes:
        subprocess.run(["git", "grep", "--quiet", code, ".archline"], cwd=folder, check=True)

import runpy
import sys
import tomllib
import venv

import pytest

from support import PROJECT, Folder, graph

SETUPTOOLS = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]


def source_files(pattern):
    """Each file, with the package that it installs into."""
    for package, folder in SETUPTOOLS["package-dir"].items():
        for file in (PROJECT / folder).rglob(pattern):
            if file.is_file() and "__pycache__" not in file.parts:
                yield ".".join((package, *file.parent.relative_to(PROJECT / folder).parts)), file


def test_manifest_is_valid(folder):
    manifest = PROJECT / ".pre-commit-hooks.yaml"
    done = folder.run(sys.executable, "-m", "pre_commit", "validate-manifest", manifest)
    assert (done.returncode, done.output) == (0, "")


@pytest.mark.skipif(sys.platform == "win32", reason="expects a POSIX environment's layout")
def test_wheel_works_outside_the_checkout(tmp_path):
    work = Folder(tmp_path)

    def succeed(*command):
        done = work.run(*command, env={"PYTHONPATH": ""})
        assert done.returncode == 0, done.output

    runpy.run_path(str(PROJECT / "examples/snapshot.py"))["copy_source"](tmp_path / "source")
    pip = (sys.executable, "-m", "pip")
    succeed(*pip, "wheel", "--no-deps", "--wheel-dir", "dist", "./source")
    [wheel] = (tmp_path / "dist").iterdir()
    venv.create(tmp_path / "env")
    install = (*pip, "--python", "env/bin/python", "install", "--no-compile")
    succeed(*install, "--no-deps", wheel)

    [site] = tmp_path.glob("env/lib/*/site-packages")
    version = wheel.name.split("-")[1]
    assert {path.name for path in site.iterdir()} == {"archline", f"archline-{version}.dist-info"}
    for package, file in source_files("*"):
        assert site.joinpath(*package.split("."), file.name).is_file()

    succeed(*install, wheel)  # now with what it says it depends on, and nothing else
    archline = tmp_path / "env/bin/archline"
    work.write({"a.graph.json": graph("a>b") + b"\n"})
    done = work.run(archline, "check", "a.graph.json", env={"PYTHONPATH": ""})
    assert done.returncode == 1 and "NOT_CANONICAL" in done.stdout
    succeed(archline, "fmt", "a.graph.json")
    assert work.read("a.graph.json") == graph("a>b")
    succeed(archline, "check", "a.graph.json")

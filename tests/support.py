"""Helpers that the tests share: real repositories, the real command, and checks in memory."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

from archline import serialize_graph
from archline.app.changes import change_of_hook
from archline.app.check import CheckRequest, check_staged, judge_change
from archline.app.session import Session
from archline.checker.debt.identity import identity_of
from archline.checker.engine.run import judge
from archline.checker.files.tree import MemoryTree
from archline.checker.project.project import Project
from archline.checker.project.selection import select_everything
from archline.checker.reporters.json import as_data
from archline.checker.rules.catalog import CODES
from archline.hooks.surroundings import Surroundings
from archline.hooks.workspace import Workspace

PROJECT = Path(__file__).resolve().parent.parent
ON_PATH = {"PATH": os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]}
CASES = PROJECT / "tests" / "cases"
# A conflict in a merged file, with our side and theirs as its groups.
HUNK = re.compile(rb"<{7} ours\r?\n(.*?)={7}\r?\n(.*?)>{7} theirs\r?\n", re.DOTALL)


def graph(*parts, **header):
    """Canonical bytes. A part is an edge "a>b", a node "a", or a node's record."""
    nodes, edges = {}, []
    for part in parts:
        if isinstance(part, dict):
            nodes[part["id"]] = part
            continue
        ends = part.split(">")
        for name in ends:
            nodes.setdefault(name, {"id": name})
        if len(ends) == 2:
            edges.append({"from": ends[0], "to": ends[1]})
    return serialize_graph({"nodes": list(nodes.values()), "edges": edges, **header})


def as_bytes(content):
    if isinstance(content, dict | list):
        content = json.dumps(content, indent=2)
    return content.encode() if isinstance(content, str) else content


def memory_tree(files):
    return MemoryTree({path: as_bytes(content) for path, content in files.items()})


def _project(files):
    return Project(memory_tree(files), CODES)


def scanned(files):
    """The scan of source files held in memory."""
    scanner = _project(files).scanner
    return scanner.scan(scanner.paths)


def links(source, files):
    """What the scan finds in the one file `source`."""
    imports = scanned(files).imports
    return [(found.line, found.kind, found.target) for found in imports if found.source == source]


def judged(files):
    """The `Report` of a whole-repository check of files held in memory."""
    project = _project(files)
    return judge(project, select_everything(project))


def check_files(files):
    """The same, as the JSON report."""
    return as_data(judged(files))


def run_hook(session, request):
    """What `archline hook` judges, even if it is known to pass."""
    pending = change_of_hook(session, request.names, request.matrix, request.since)
    return judge_change(session, request, pending)


def identities_of_staged(repo):
    """What each finding of `check --staged` is about, as a baseline would store it."""
    report = check_staged(repo.session(), CheckRequest()).report
    rows = []
    for identity in map(identity_of, report.findings):
        about = dict(identity.about)
        rows.append({"code": identity.code, "about": about, "parts": sorted(identity.parts)})
    return sorted(rows, key=json.dumps)


def codes(report):
    return [finding["code"] for finding in report["findings"]]


def findings(report, code):
    return [finding for finding in report["findings"] if finding["code"].startswith(code)]


def weakenings(report):
    """What RULES_LOOSENED says of the edits themselves, apart from the errors that they hide."""
    found = [finding for finding in report.findings if finding.code.is_loosening]
    return [finding.message for finding in found if finding.subject.names["setting"] != "effect"]


def covers(got, wanted):
    """Whether `got` has at least the fields of `wanted`, at every depth."""
    if isinstance(wanted, dict):
        return isinstance(got, dict) and all(k in got and covers(got[k], wanted[k]) for k in wanted)
    if isinstance(wanted, list):
        return isinstance(got, list) and len(got) == len(wanted) and all(map(covers, got, wanted))
    return got == wanted


class Folder:
    """A scratch folder that commands run in."""

    def __init__(self, root):
        self.root = Path(root)
        self.root.mkdir(parents=True, exist_ok=True)

    def write(self, files):
        for path, content in files.items():
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            (self.root / path).write_bytes(as_bytes(content))

    def read(self, path):
        return (self.root / path).read_bytes()

    def session(self, *, cwd="", env=None, **options):
        """A session in this process, as a user who stands in `cwd` would have it."""
        surroundings = Surroundings(os.path.realpath(self.root / cwd), os.environ | (env or {}))
        return Session(Workspace.around(surroundings), **options)

    def run(self, *command, cwd="", env=None, input=b""):
        """The finished process. `.stdout` and `.stderr` are text, and `.output` is both."""
        done = subprocess.run(
            command,
            cwd=self.root / cwd,
            env=os.environ | (env or {}),
            input=as_bytes(input),
            capture_output=True,
            timeout=600,
        )
        done.stdout, done.stderr = (s.decode(errors="replace") for s in (done.stdout, done.stderr))
        done.output = done.stdout + done.stderr
        return done

    def archline(self, *arguments, **options):
        done = self.run(sys.executable, "-P", "-m", "archline", *arguments, **options)
        assert "Traceback" not in done.stderr and "internal error" not in done.stderr, done.stderr
        return done

    def report(self, *arguments, **options):
        done = self.archline(*arguments, "--format", "json", **options)
        assert done.returncode in (0, 1), done.output
        return json.loads(done.stdout)


class Repo(Folder):
    """A scratch git repository, with no commit yet."""

    def __init__(self, root):
        super().__init__(root)
        if not (self.root / ".git").exists():
            self.git("init", "--quiet", "--initial-branch=main")

    def git(self, *arguments, **options):
        """Run a git command that must succeed, and return what it prints."""
        done = self.run("git", *arguments, **options)
        assert done.returncode == 0, done.output
        return done.stdout

    def stage(self, files):
        self.write(files)
        self.git("--literal-pathspecs", "add", "--", *files)

    def commit(self, files=None, message="Change", *options):
        """Commit what is staged, and `files`, without running hooks."""
        if files:
            self.stage(files)
        self.git("commit", "--quiet", "--no-verify", "--message", message, *options)

"""Real writers that race, are killed, or cannot write."""

import contextlib
import json
import os
import random
import select
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from clients.served import ARCHLINE, serving

from archline import StaleRev, Store, parse_graph, serialize_graph
from archline.canonical.base.files import replace_file
from archline.canonical.base.lock import write_lock
from support import Repo, graph

FILE = "docs/shop.graph.json"

# Adds one to a shared count and to its own, and prints a line for each write that was accepted.
_COUNTER = """
import random, sys, time, archline
store, name, updates = archline.Store(sys.argv[1]), sys.argv[2], int(sys.argv[3])
print("ready", flush=True)
sys.stdin.read()
while updates:
    rev, graph = store.get()
    counts = graph["nodes"][0]
    counts["total"] += 1
    counts[name] = counts.get(name, 0) + 1
    try:
        store.put(graph, rev)
    except archline.StaleRev:
        time.sleep(random.uniform(0, float(sys.argv[4])))
        continue
    updates -= 1
    print("saved", flush=True)
"""


def counting_graph(padding=0):
    return graph({"id": "counts", "total": 0}, {"id": "padding", "text": "x" * padding})


def counts(repo):
    return parse_graph(repo.read(FILE))["nodes"][0]


def ids(repo):
    return sorted(node["id"] for node in parse_graph(repo.read(FILE))["nodes"])


def assert_whole_and_alone(repo):
    assert serialize_graph(parse_graph(repo.read(FILE))) == repo.read(FILE)
    status = repo.git("status", "--porcelain", "--ignored", "--untracked-files=all")
    assert status in ("", f" M {FILE}\n")


@contextlib.contextmanager
def counters(repo, names, updates, pause=0.0):
    """Processes that all start counting at once, and wait up to `pause` seconds to retry."""
    with contextlib.ExitStack() as stack:
        processes = []
        for name in names:
            command = (sys.executable, "-P", "-c", _COUNTER, FILE, name, str(updates), str(pause))
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            processes.append(stack.enter_context(subprocess.Popen(command, cwd=repo.root, **pipes)))
            stack.callback(processes[-1].kill)
        for process in processes:
            assert process.stdout.readline() == b"ready\n"
        for process in processes:
            process.stdin.close()
        yield processes


def test_eight_processes_making_200_updates_each_lose_none(repo):
    repo.commit({FILE: counting_graph()})
    names = [f"writer{n}" for n in range(8)]
    with counters(repo, names, 200, pause=0.5) as processes:
        assert [process.wait(600) for process in processes] == [0] * 8
    assert counts(repo) == {"id": "counts", "total": 1600, **dict.fromkeys(names, 200)}
    assert_whole_and_alone(repo)


@pytest.mark.parametrize("shared", [True, False], ids=["one store", "a store each"])
def test_threads_lose_nothing(repo, shared):
    repo.commit({FILE: graph("a")})
    common = Store(repo.root / FILE)

    def add(name):
        store = common if shared else Store(repo.root / FILE)
        while True:
            rev, document = store.get()
            document["nodes"].append({"id": name})
            with contextlib.suppress(StaleRev):
                return store.put(document, rev, merge=name.endswith(("0", "5")))

    names = [f"n{n}" for n in range(48)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(add, names))
    assert ids(repo) == sorted(["a", *names])


def test_commands_and_http_clients_racing_lose_nothing(repo):
    repo.commit({FILE: graph("a")})
    path, added = str(repo.root / FILE), []

    def by_command(name):
        for n in range(6):
            done = repo.archline("node", "add", FILE, f"{name}{n}")
            assert done.returncode == 0, done.output
            added.append(f"{name}{n}")

    def loosen():
        """Gives `fmt` something to rewrite, from under the lock so as to lose nothing itself."""
        with write_lock(path):
            data = repo.read(FILE)
            replace_file(path, json.dumps(json.loads(data)).encode(), seen=data)

    def by_fmt():
        while not all(job.done() for job in commands):
            loosen()
            done = repo.archline("fmt", FILE)
            assert done.returncode == 0, done.output

    def by_http(name, merge):
        n = 0
        while n < 10 or not all(job.done() for job in commands):
            body = client.get(FILE).data
            body["graph"]["nodes"].append({"id": f"{name}{n}"})
            reply = client.put(FILE, body | {"merge": merge})
            assert reply.status in (200, 409), reply.body
            if reply.status == 200:
                added.append(f"{name}{n}")
                n += 1
                loosen()
                time.sleep(0.03)

    with serving(repo.root) as client, ThreadPoolExecutor(6) as pool:
        commands = [pool.submit(by_command, name) for name in ("left", "right")]
        others = [pool.submit(by_http, "retry", False), pool.submit(by_http, "merge", True)]
        for job in (*commands, *others, pool.submit(by_fmt)):
            job.result()
    assert ids(repo) == sorted(["a", *added])
    assert repo.archline("fmt", FILE).returncode == 0
    assert_whole_and_alone(repo)


def test_writers_killed_at_random_moments_leave_a_whole_file(repo):
    repo.commit({FILE: counting_graph(padding=300_000)})
    chance = random.Random(1)
    for turn in range(8):
        names = [f"left{turn}", f"right{turn}"]
        with counters(repo, names, 10**6) as processes:
            # Retrying is not fair, so whichever wins first goes first.
            winners = select.select([process.stdout for process in processes], [], [], 120)[0]
            writers = list(zip(names, processes, strict=True))
            for name, process in writers if processes[0].stdout in winners else reversed(writers):
                # The second has to get past whatever the first was killed in the middle of.
                assert process.stdout.readline() == b"saved\n"
                time.sleep(chance.uniform(0, 0.05))
                process.kill()
                accepted = 1 + process.stdout.read().count(b"saved")
                assert counts(repo)[name] in (accepted, accepted + 1)
        assert_whole_and_alone(repo)
    each = [count for key, count in counts(repo).items() if key not in ("id", "total")]
    assert len(each) == 16 and sum(each) == counts(repo)["total"]
    assert repo.archline("node", "add", FILE, "next").returncode == 0


LOOSE = json.dumps(json.loads(counting_graph(padding=100_000))).encode()


def assert_every_writer_fails_cleanly(repo, cause, status, prefix=()):
    """`prefix` starts a command under whatever keeps it from writing."""
    rev = Store(repo.root / FILE).rev()
    changed = counting_graph(padding=100_001)
    for arguments in (("node", "add", FILE, "b"), ("put", FILE, "--rev", rev), ("fmt", FILE)):
        done = repo.run(*prefix, *ARCHLINE, *arguments, input=changed)
        assert done.returncode == 2 and cause in done.output, (arguments, done.output)
        assert "shop.graph.json" in done.output and "Traceback" not in done.output
    with serving(repo.root, (*prefix, *ARCHLINE, "serve", "--port", "0")) as client:
        reply = client.put(FILE, {"rev": rev, "graph": json.loads(changed)})
        assert (reply.status, reply.data["error"]) == (status, cause)
        assert client.get(FILE).data["rev"] == rev
    assert repo.read(FILE) == LOOSE
    assert repo.git("status", "--porcelain", "--ignored") == ""
    assert list((repo.root / ".git").rglob("*.tmp")) == []


def assert_the_next_writer_succeeds(repo):
    assert repo.archline("node", "add", FILE, "next").returncode == 0
    assert ids(repo) == ["counts", "next", "padding"]
    assert_whole_and_alone(repo)


def test_a_write_that_stops_halfway_changes_nothing(repo):
    repo.commit({FILE: LOOSE})
    limited = ("sh", "-c", 'ulimit -f 64 && exec "$@"', "sh")
    assert_every_writer_fails_cleanly(repo, "File too large", 507, limited)
    assert_the_next_writer_succeeds(repo)


@pytest.fixture
def small_disk(folder):
    mount = ("mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", folder.root)
    if not shutil.which("mount") or folder.run(*mount).returncode:
        pytest.skip("cannot mount a tmpfs here")
    yield folder.root
    subprocess.run(("umount", "--lazy", folder.root), check=True)


def test_a_full_disk_changes_nothing(small_disk):
    repo = Repo(small_disk / "repo")
    repo.commit({FILE: LOOSE})
    Store(repo.root / FILE).rev()
    (small_disk / "filler").write_bytes(bytes(shutil.disk_usage(small_disk).free - 20_000))
    assert_every_writer_fails_cleanly(repo, "No space left on device", 507)
    (small_disk / "filler").unlink()
    assert_the_next_writer_succeeds(repo)


def test_a_read_only_folder_changes_nothing(repo):
    repo.commit({FILE: LOOSE})
    unprivileged = ()
    if os.geteuid() == 0:  # root may write anywhere, unless it gives that up
        unprivileged = ("setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override")
        if not shutil.which("setpriv") or repo.run(*unprivileged, "true").returncode:
            pytest.skip("cannot drop root's privileges here")
    (repo.root / "docs").chmod(0o555)
    try:
        assert_every_writer_fails_cleanly(repo, "Permission denied", 403, unprivileged)
    finally:
        (repo.root / "docs").chmod(0o755)
    assert_the_next_writer_succeeds(repo)

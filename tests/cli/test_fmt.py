import json

import pytest

from support import graph

TIDY = graph("é>b")
MESSY = json.dumps(json.loads(TIDY)).encode()
UNSORTABLE = b'{"archline":{"order":"sorted"},"nodes":[{"id":"a"},{"id":"a"}]}'


def test_standard_input(folder):
    done = folder.archline("fmt", "-", input=MESSY)
    assert (done.returncode, done.stdout, done.stderr) == (0, TIDY.decode(), "")
    assert folder.archline("fmt", "--check", "-", input=TIDY).returncode == 0
    done = folder.archline("fmt", "--check", "-", input=MESSY)
    assert done.returncode == 1 and "`archline fmt -`" in done.stdout


def test_bad_standard_input_leaves_standard_output_empty(folder):
    done = folder.archline("fmt", "-", input=b'{"nodes":\n[}')
    assert (done.returncode, done.stdout) == (1, "") and "<stdin>:2:" in done.stderr


def test_check_writes_nothing(folder):
    folder.write({"a.graph.json": MESSY, "b.graph.json": TIDY})
    done = folder.archline("fmt", "--check")
    assert (done.returncode, done.stdout.count("\n")) == (1, 1)
    assert done.stdout.startswith("a.graph.json:1: error NOT_CANONICAL")
    assert folder.read("a.graph.json") == MESSY


@pytest.mark.parametrize("size", [2, 5001])
@pytest.mark.parametrize("name", ["a.graph.json", "my é.graph.json"])
def test_the_diff_is_a_patch_that_git_applies(repo, name, size):
    tidy = graph(*map(str, range(size)))
    messy = tidy.replace(b'"id":', b'"id": ').rstrip()
    repo.write({name: messy})
    done = repo.archline("fmt", "--diff")
    assert (done.returncode, repo.read(name)) == (1, messy)
    repo.git("apply", input=done.stdout)
    assert repo.read(name) == tidy


def test_a_folder_means_its_graph_files_less_those_excluded(folder):
    names = ("d/e/a.graph.json", "d/other.json", "d/old/a.graph.json", "b.graph.json")
    folder.write(dict.fromkeys(names, MESSY) | {"archline.toml": 'exclude = ["d/old"]'})
    assert folder.archline("fmt", "d").returncode == 0
    assert list(map(folder.read, names)) == [TIDY, MESSY, MESSY, MESSY]


@pytest.mark.parametrize("options", [[], ["--check"], ["--diff"]])
def test_one_bad_file_does_not_stop_the_others(folder, options):
    files = {"a.graph.json": b"{", "b.graph.json": UNSORTABLE, "c.graph.json": MESSY}
    folder.write(files)
    done = folder.archline("fmt", *options)
    assert done.returncode == 1
    assert done.output.count("GRAPH_INVALID") == 2 and "c.graph.json" in done.output
    assert list(map(folder.read, files)) == [b"{", UNSORTABLE, MESSY if options else TIDY]


def test_a_bad_file_is_kept_out_of_the_patch(folder):
    folder.write({"a.graph.json": b"{"})
    done = folder.archline("fmt", "--diff")
    assert (done.returncode, done.stdout) == (1, "") and "GRAPH_INVALID" in done.stderr


@pytest.mark.parametrize("other", ["-", "gone.graph.json"])
def test_wrong_usage_writes_nothing(folder, other):
    folder.write({"a.graph.json": MESSY})
    assert folder.archline("fmt", "a.graph.json", other).returncode == 2
    assert folder.read("a.graph.json") == MESSY

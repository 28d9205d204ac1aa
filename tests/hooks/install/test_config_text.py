"""Edits of a pre-commit config, read back as pre-commit reads it."""

import pytest
from pre_commit.clientlib import load_config
from pre_commit.yaml import yaml_load

from archline.canonical.base.errors import InvalidInput
from archline.hooks.install.config_text import HookEntry, has_hook, new_config, with_hook
from archline.hooks.install.origin import Origin
from support import PROJECT

ENTRY = HookEntry(Origin("https://example.com/archline", "ab" * 20), ["scan"])
OURS = {
    "repo": "https://example.com/archline",
    "rev": "ab" * 20,
    "hooks": [{"id": "archline-check", "args": ["--fix"], "additional_dependencies": [".[scan]"]}],
}
USUAL = "repos:\n  - repo: meta\n    hooks:\n      - id: identity\n"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# Nothing yet",
        "repos:\n",
        "repos:  # none\nfail_fast: true\n",
        "fail_fast: true\n",
        USUAL,
        USUAL.rstrip(),
        USUAL.replace("\n", "\r\n"),
        "\ufeff" + USUAL,
        "---\n" + USUAL + "\n# About CI\nci:\n  skip: [identity]\n",
        "repos:\n-   repo: meta\n    hooks:\n    -   id: identity\n",
        "'repos':\n- repo: meta\n# Why\n  hooks: [{id: identity}]\n",
        "repos:\n     -\n       repo: meta\n       hooks: []\n",
        "repos:\n  - {repo: meta, hooks: []}\n",
        "exclude: |\n  repos:\n" + USUAL + "        entry: |\n          run\n          # last\n",
        USUAL + "#     - id: archline-check\n",
        USUAL + "        entry: >-\n          run",
        USUAL + '        name: "two\nlines: of\n# text"\n',
        USUAL + "        args: [a, 'b]',\nc: d, # ]\n  it's]\n",
        USUAL + "        entry: |+\n          run\n\n\nci: {}\n",
        USUAL + "        entry: >2\n           run '\n             \n\n",
        USUAL + '        name: a 5\n          "inch [\n        files: &all x\nexclude: *all\n',
        "exclude: 'a\nrepos:\n  b'\n",
    ],
)
def test_the_hook_is_added_last_and_all_else_is_kept(text):
    before = text.encode()
    after = with_hook(before, ENTRY)
    wanted = yaml_load(before) or {}
    wanted["repos"] = [*(wanted.get("repos") or []), OURS]
    assert yaml_load(after) == wanted
    cuts = range(len(before) + 1)
    assert any(after.startswith(before[:cut]) and after.endswith(before[cut:]) for cut in cuts)
    assert (has_hook(before), has_hook(after)) == (False, True)
    assert "\r" not in text or after.count(b"\n") == after.count(b"\r\n")


def test_an_empty_list_loses_only_its_brackets():
    after = with_hook(b"repos: []  # none\n", ENTRY)
    assert after.startswith(b"repos:  # none\n") and yaml_load(after) == {"repos": [OURS]}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"repos": []}', "block style"),
        (b"  repos:\n  - repo: meta\n", "block style"),
        (b"repos: []\n---\nrepos: []\n", "line 2: it is not one mapping"),
        (b"repos: [{repo: meta, hooks: []}]\n", "an item on each line"),
        (b"repos:\n  [{repo: meta, hooks: []}]\n", "an item on each line"),
        (b"all: &all []\nrepos: *all\n", "an item on each line"),
        (b"repos:\nrepos:\n", "twice"),
        (b"repos:\n- entry: |\n    run", "line 2: it ends inside a block of text"),
        (b"exclude: |+\n  a\n ", "line 1: it ends inside a block of text"),
        (b"repos:\n- &a: 'b\n#'\n", "line 2: it has a key that"),
        (b"repos:\n- args: [a\n", "line 2: a quote or a bracket is never closed"),
        (b"repos:\n- ? a\n", "line 2: it has a key that starts with"),
        ("repos: # \u2028- a\n".encode(), "line separator"),
        (b"repos:\n<<<<<<< ours\n", "conflict markers"),
        (b"repos:\r- repo: meta\r", "end in CR"),
        (USUAL.encode("utf-16"), "not UTF-8"),
    ],
)
def test_what_cannot_be_edited_safely_is_refused(data, cause):
    with pytest.raises(InvalidInput, match=cause):
        with_hook(data, ENTRY)


@pytest.mark.parametrize("url", ["/my tools/#1: é", "C:/archline", "git@host:a/b.git"])
def test_odd_addresses_and_commits_stay_strings(url):
    [repo] = yaml_load(new_config(HookEntry(Origin(url, "1234567"), [])))["repos"]
    assert (repo["repo"], repo["rev"]) == (url, "1234567")


def test_a_local_hook_runs_as_the_published_one_does(tmp_path):
    file = tmp_path / "config.yaml"
    file.write_bytes(new_config(HookEntry(None, ["scan"])))
    [hook] = load_config(str(file))["repos"][0]["hooks"]
    published = yaml_load((PROJECT / ".pre-commit-hooks.yaml").read_text())[0]
    for key in ("id", "name", "entry", "always_run", "verbose", "stages"):
        assert hook[key] == published[key]
    assert not hook["additional_dependencies"]

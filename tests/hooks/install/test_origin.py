import json

import pytest

from archline.hooks.install.origin import Origin, origin_in

COMMIT = "ab" * 20
FROM_GIT = {"vcs": "git", "commit_id": COMMIT, "requested_revision": "main"}


def origin(folder, **record):
    return origin_in(json.dumps(record), folder.session().surroundings)


@pytest.mark.parametrize(
    ("url", "written"),
    [
        ("https://example.com/a.git", "https://example.com/a.git"),
        ("https://me:p@ss@example.com:8443/a", "https://example.com:8443/a"),
        ("https://token@example.com/a?key=secret#x", "https://example.com/a"),
        ("ssh://git@example.com/a", "ssh://git@example.com/a"),
        ("ssh://me:secret@example.com/a", "ssh://example.com/a"),
    ],
)
def test_a_git_url_loses_its_credentials(folder, url, written):
    assert origin(folder, url=url, vcs_info=FROM_GIT) == Origin(written, COMMIT)


def test_a_clone_gives_its_commit_and_tells_of_edits(folder, repo):
    record = {"url": repo.root.as_uri(), "dir_info": {"editable": True}}
    assert origin(folder, **record) is None
    repo.commit({".pre-commit-hooks.yaml": ""})
    head = repo.git("rev-parse", "HEAD").strip()
    assert origin(folder, **record) == Origin(repo.root.as_posix(), head, is_local=True)
    repo.write({".pre-commit-hooks.yaml": "[]"})
    assert origin(folder, **record).has_edits


@pytest.mark.parametrize(
    "record",
    [
        {},
        {"url": "https://example.com/a.whl", "archive_info": {}},
        {"url": "file:///gone", "dir_info": {}},
        {"url": "https://example.com/a", "vcs_info": FROM_GIT | {"vcs": "hg"}},
        {"url": "https://example.com/a", "vcs_info": FROM_GIT, "subdirectory": "archline"},
    ],
)
def test_what_pre_commit_cannot_install_from(folder, record):
    assert origin(folder, **record) is None


@pytest.mark.parametrize("text", ["", "[]", '{"url": 1}', '{"url": "https://["}'])
def test_a_damaged_record(folder, text):
    assert origin_in(text, folder.session().surroundings) is None

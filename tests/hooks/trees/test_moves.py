import pytest

from support import Folder, Repo, graph


@pytest.mark.parametrize("algorithm", ["sha1", "sha256"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_sync_follows_a_plain_move(tmp_path, algorithm, line_end):
    Folder(tmp_path).run("git", "init", f"--object-format={algorithm}")
    repo = Repo(tmp_path)
    repo.git("config", "core.autocrlf", "true")
    drawn = graph({"id": "kiln", "refs": ["kiln"]})
    repo.commit({"a.graph.json": drawn, "kiln/__init__.py": f"b = 2{line_end}"})
    (repo.root / "kiln").rename(repo.root / "oven")
    repo.archline("sync")
    assert repo.read("a.graph.json") == graph({"id": "kiln", "refs": ["oven"]})

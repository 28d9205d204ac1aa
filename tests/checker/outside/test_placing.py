import pytest

from archline.checker.outside.placing import Placer
from support import memory_tree

TREE = memory_tree(dict.fromkeys(["a.py", "é d/m#1%20.py", "app/a.py", "app/b.py"], ""))


def placed(*uris, root="/w/my repo", folders=()):
    placer = Placer(TREE, root, uris, folders)
    return [placer.path_of(uri) for uri in uris], placer.other_root


@pytest.mark.parametrize(
    "uri",
    [
        "%C3%A9%20d/m%231%2520.py",
        "é d/m#1%20.py",
        "./é d\\m#1%20.py",
        "file:///w/my%20repo/%C3%A9%20d/m%231%2520.py",
        "file://localhost/w/my%20repo/app/../%C3%A9%20d/m%231%2520.py",
        "file:/w/my repo/é d/m#1%20.py",
        "/w/my repo/é d/m#1%20.py",
    ],
)
def test_each_spelling_of_a_file(uri):
    assert placed(uri) == (["é d/m#1%20.py"], "")


def test_a_drive_of_windows():
    assert placed("file:///c%3A/w/app/a.py", "C:\\w\\a.py", root="C:\\w") == (
        ["app/a.py", "a.py"],
        "",
    )


def test_relative_names_start_where_most_of_them_exist():
    assert placed("a.py", folders=["", "app"])[0] == ["a.py"]
    assert placed("a.py", "b.py", folders=["", "app"])[0] == ["app/a.py", "app/b.py"]
    assert placed("a.py", folders=["file:///w/my%20repo/app/"])[0] == ["app/a.py"]


def test_a_run_on_a_copy_is_taken_for_this_repository():
    assert placed("file:///src/app/a.py") == (["app/a.py"], "/src")
    uris = ["file:///src/app/b.py", "file:///src/a.py", "file:///usr/lib/a.py"]
    assert placed(*uris) == (["app/b.py", "a.py", "/usr/lib/a.py"], "/src")


def test_a_namesake_elsewhere_is_not_taken_for_a_file_of_the_repository():
    assert placed("/w/my repo/a.py", "/usr/a.py", "/usr/app/b.py") == (
        ["a.py", "/usr/a.py", "/usr/app/b.py"],
        "",
    )
    assert placed("../a.py", "https://example.com/a.py")[0] == [
        "../a.py",
        "https://example.com/a.py",
    ]

import errno
import os

import pytest

from archline.canonical.base.files import (
    ChangedMeanwhile,
    read_file,
    replace_file,
    write_atomically,
)

pytestmark = pytest.mark.skipif(os.name != "posix", reason="modes, links and named pipes")


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "a.graph.json"
    path.write_bytes(b"old")
    return path


def test_mode_and_link_are_kept(file, tmp_path):
    file.chmod(0o664)
    link = tmp_path / "link"
    link.symlink_to(file.name)
    replace_file(str(link), b"new", seen=b"old")
    assert link.is_symlink()
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"new", 0o664)


def test_the_same_bytes_are_not_written(file):
    before = file.stat()
    replace_file(str(file), b"old", seen=b"old")
    assert (file.stat().st_ino, file.stat().st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


@pytest.mark.parametrize("seen", [b"older", None])
def test_an_unseen_write_is_never_overwritten(file, tmp_path, seen):
    with pytest.raises(ChangedMeanwhile):
        replace_file(str(file), b"new", seen=seen)
    assert file.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [file]


def test_a_failed_write_leaves_the_file_and_nothing_else(file, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*a\.graph\.json"):
        replace_file(str(file), b"new", seen=b"old")
    assert file.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [file]


def test_a_plain_write_replaces_the_file_whole_and_sets_its_mode(file, tmp_path):
    with file.open("rb") as reader:
        write_atomically(str(file), b"new", mode=0o600)
        assert reader.read() == b"old"
    assert (file.read_bytes(), file.stat().st_mode & 0o777) == (b"new", 0o600)
    assert list(tmp_path.iterdir()) == [file]


def test_a_plain_write_has_the_usual_mode(file, tmp_path):
    write_atomically(str(tmp_path / "new"), b"new")
    assert (tmp_path / "new").stat().st_mode == file.stat().st_mode


def test_a_failed_plain_write_leaves_nothing(tmp_path):
    (tmp_path / "folder").mkdir()
    with pytest.raises(IsADirectoryError):
        write_atomically(str(tmp_path / "folder"), b"new")
    assert os.listdir(tmp_path) == ["folder"]


def test_a_named_pipe_is_refused_at_once(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(OSError, match="not a regular file"):
        read_file(str(tmp_path / "pipe"))


@pytest.mark.parametrize("saved", [b"old", b"theirs"])
def test_a_file_that_is_held_open_is_tried_again_unless_it_changed(file, monkeypatch, saved):
    def refuse_once(source, target):
        monkeypatch.undo()
        file.write_bytes(saved)
        raise PermissionError(errno.EACCES, "in use")

    monkeypatch.setattr(os, "replace", refuse_once)
    if saved == b"old":
        replace_file(str(file), b"new", seen=b"old")
        assert file.read_bytes() == b"new"
    else:
        with pytest.raises(ChangedMeanwhile):
            replace_file(str(file), b"new", seen=b"old")
        assert file.read_bytes() == saved
    assert os.listdir(file.parent) == [file.name]

"""tests/hooks/trees/ has the overlay among the other trees, and with a real cache."""

import pytest

from archline.checker.files.overlay import OverlayTree
from archline.checker.files.tree import MemoryTree, blob_id

BASE = MemoryTree({"a": b"A", "c": b"C", "e": b"E"})


def files_of(tree):
    return [(path, tree.read(path)) for path in tree.paths]


def test_adds_replaces_and_removes_and_leaves_the_base_alone():
    tree = OverlayTree(BASE, {"c": b"new C", "b": b"B"}, removed=["e", "never there"])
    assert files_of(tree) == [("a", b"A"), ("b", b"B"), ("c", b"new C")]
    assert files_of(BASE) == [("a", b"A"), ("c", b"C"), ("e", b"E")]


def test_a_removed_file_is_missing():
    tree = OverlayTree(BASE, {}, removed=["e"])
    assert (tree.has("e"), tree.content_id("e")) == (False, None)
    for read in (tree.read, tree.read_identified):
        with pytest.raises(FileNotFoundError):
            read("e")


def test_a_written_file_has_the_id_of_its_new_content():
    tree = OverlayTree(BASE, {"c": b"new C"})
    assert (tree.content_id("c"), tree.read_identified("c")) == (blob_id(b"new C"), b"new C")
    assert tree.content_id("a") is None


def test_two_files_can_swap_their_names():
    tree = OverlayTree(BASE, {"a": b"C", "c": b"A"}, removed=["a", "c"])
    assert files_of(tree) == [("a", b"C"), ("c", b"A"), ("e", b"E")]


def test_overlays_stack():
    lower = OverlayTree(BASE, {"b": b"B"}, removed=["a"])
    upper = OverlayTree(lower, {"a": b"back"}, removed=["b", "c"])
    assert files_of(upper) == [("a", b"back"), ("e", b"E")]


def test_what_the_caller_does_with_its_dict_later_is_not_seen():
    written = {"b": b"B"}
    tree = OverlayTree(BASE, written)
    written["b"] = b"changed"
    assert tree.read("b") == b"B"

"""What the languages that are read with tree-sitter share: limits, and places in a text."""

import subprocess
import sys
from itertools import count

import pytest
from scanning import MemoryCache, scanner_of

from archline.canonical.base.errors import LimitExceeded
from archline.checker.languages.support import parse_limits
from archline.checker.languages.support.syntax_trees import SyntaxTree

LUA = "tree_sitter_lua"
LONG = "require 'b'\n" + "-- a comment\n" * 6000


def test_a_file_is_read_up_to_the_limit_on_its_size_and_reported_past_it():
    largest = b"require 'b' --".ljust(32 * 1024 * 1024)
    scanner = scanner_of({"a.lua": largest, "b.lua": b"", "c.lua": largest + b" "})
    scan = scanner.scan(scanner.paths)
    assert [(found.source, found.target) for found in scan.imports] == [("a.lua", "b.lua")]
    cause = "the file is larger than the limit of 32 MiB for a grammar"
    assert scan.unreadable == [("c.lua", 1, cause)]


def test_a_parse_that_runs_out_of_time_is_reported_and_not_cached(monkeypatch):
    files = {"a.lua": LONG.encode(), "b.lua": b""}
    cache = MemoryCache()
    with monkeypatch.context() as patch:
        patch.setattr(parse_limits, "MAX_SECONDS", 0)
        with pytest.raises(LimitExceeded):
            SyntaxTree(LONG, LUA)
        [unreadable] = scanner_of(files, cache).scan(["a.lua"]).unreadable
    assert unreadable.cause.startswith("its grammar needs more than the limit of 0 seconds")
    scan = scanner_of(files, cache).scan(["a.lua"])
    assert ([found.target for found in scan.imports], scan.unreadable) == (["b.lua"], [])


def test_time_may_run_out_in_the_middle_of_a_here_document(monkeypatch):
    clock = count()  # a second passes at each look
    monkeypatch.setattr(parse_limits, "thread_time", lambda: next(clock))
    text = "print <<END;\n" + f"$name {'x' * 3000}\n" * 30 + "END\n"
    for seconds in range(1, 20):
        monkeypatch.setattr(parse_limits, "MAX_SECONDS", seconds)
        with pytest.raises(LimitExceeded):
            SyntaxTree(text, "tree_sitter_perl")


def test_a_query_that_runs_out_of_time_gives_no_part_of_its_matches(monkeypatch):
    tree = SyntaxTree(LONG, LUA)
    monkeypatch.setattr(parse_limits, "MAX_SECONDS", 0)
    with pytest.raises(LimitExceeded, match="seconds"):
        next(tree.matches("(comment) @it"))


def test_spans_count_characters_in_whatever_order_they_are_asked_for():
    comments = [f"-- {number} é€😀\udce9" for number in range(200)]
    text = "\n".join(comments)
    tree = SyntaxTree(text, LUA)
    spans = [tree.span(node, node) for node in reversed(tree.root.children)]
    assert [text[start:end] for start, end in reversed(spans)] == comments


def test_perls_grammar_loads_with_no_warning():
    code = (
        "from archline.checker.languages.perl import SUPPORT;"
        "print(SUPPORT.read(b'use Oven;', '.pm').imports[0].name)"
    )
    run = subprocess.run([sys.executable, "-Werror", "-c", code], capture_output=True, check=False)
    assert (run.stdout.strip(), run.stderr) == (b"Oven", b"")

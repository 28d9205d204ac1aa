"""JavaScript's regular expressions, as Python's."""

import itertools

import pytest

from archline.checker.peers.dependency_cruiser.pattern_reader import read_pattern
from archline.checker.peers.dependency_cruiser.patterns import compiled, literal
from archline.checker.peers.dependency_cruiser.rewriting import after, plain_paths, under
from archline.checker.peers.dependency_cruiser.values import Untranslatable


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("pattern", "matched", "unmatched"),
    [
        (r"^a\/b", "a/b", "ab"),
        (r"^(?<x>a|b)/\k<x>$", "b/b", "a/b"),
        (r"^(a)?b\1$", "b", "ab"),
        (r"a\1", "a\x01", "a1"),
        ("^a[^]b", "a/b", "ab"),
        ("a[]|b", "b", "a]"),
        (r"(?<!\.(spec|stories))\.ts$", "a.ts", "a.stories.ts"),
        (r"(?<=^|/)a", "b/a", "ba"),
        (r"^\w+$", "a_1", "é"),
        (r"a\b", "aé", "ab"),
        (r"^[\w-.]+$", "a-b.c", "a/b"),
        ("^[[a&&|]$", "[", "b"),
        ("[.][js|ts]$", "a.|", "a.ts"),
        ("^{name}/a{,2}", "{name}/a{,2}", "{name}/aa"),
        ("^a{2,}?$", "aaa", "a"),
        (r"\A\Z\e", "AZe", ""),
    ],
)
def test_a_pattern_matches_what_it_does_in_javascript(pattern, matched, unmatched):
    expression = compiled(read_pattern(pattern, "path"))
    assert expression.search(matched)
    assert not expression.search(unmatched)


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("(a", "never closed"),
        ("a)", "closes nothing"),
        ("[a", "never closed"),
        ("**/a", "nothing to repeat"),
        ("a\\", "backslash"),
        ("(a.+)+", "might never finish"),
        ("(?<=a.*)b", "Python cannot use"),
        (7, "neither a string"),
    ],
)
def test_a_pattern_that_cannot_be_used_says_why(pattern, cause):
    with pytest.raises(Untranslatable, match=cause):
        read_pattern(pattern, "path")


@pytest.mark.parametrize(
    ("pattern", "paths"),
    [
        ("^src/(a|b)/", ["src/a/", "src/b/"]),
        (r"^src/a[.]tsx?$", ["src/a.tsx", "src/a.ts"]),
        ("^src/a/.+", ["src/a/"]),
        ("^src/a", None),
        ("src/a/", None),
        ("^src/a.ts$", None),
        (r"^src/\*/", None),
    ],
)
def test_plain_paths(pattern, paths):
    (branch,) = read_pattern(pattern, "path")
    assert plain_paths(branch) == paths


@pytest.mark.parametrize(
    "text",
    ["^a/b", "b/", "(^|/)a", "^(?!a/b)", "^(?=.*b)a", "^[^/]+/b$", "^a?/?b{2}", "/(?!a)", "a.*b$"],
)
@pytest.mark.parametrize("start", ["a/", "b/a/"])
def test_a_pattern_moved_along_a_path_matches_the_same(text, start):
    pattern = read_pattern(text, "path")
    original = compiled(pattern).search
    shortened = compiled(after(start, pattern)).search
    lengthened = compiled(under(literal(start), pattern)).search
    for length in range(1, 5):
        for rest in map("".join, itertools.product("ab/", repeat=length)):
            assert bool(shortened(rest)) == bool(original(start + rest)), rest
            assert bool(lengthened(start + rest)) == bool(original(rest)), rest

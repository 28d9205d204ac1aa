import random
from functools import cache

import pytest

from archline.checker.files.globs import covered, covers, id_matcher, path_matcher


@cache
def naive(pattern, text, *, is_path, at_segment_start=True):
    """Whether `pattern` matches all of `text`, found by trying every length for each star."""
    if not pattern:
        return not text
    if is_path and pattern.startswith("**"):
        rest = pattern.lstrip("*")
        may_be_no_folder = at_segment_start and rest.startswith("/")
        if may_be_no_folder and naive(rest[1:], text, is_path=True):
            return True
        return matches_after_star(rest, text, len(text), is_path=True)

    within_reach = text  # of a `*` or a `?`
    if is_path:
        within_reach = text.partition("/")[0]
    if pattern[0] == "*":
        return matches_after_star(pattern[1:], text, len(within_reach), is_path=is_path)
    if pattern[0] == "?" and not within_reach:
        return False
    if pattern[0] != "?" and not text.startswith(pattern[0]):
        return False
    ends_segment = pattern[0] == "/"
    return naive(pattern[1:], text[1:], is_path=is_path, at_segment_start=ends_segment)


def matches_after_star(rest, text, longest, *, is_path):
    for length in range(longest + 1):
        if naive(rest, text[length:], is_path=is_path, at_segment_start=False):
            return True
    return False


def drawn(rng, parts, most):
    """Up to `most` random `parts`, joined."""
    return "".join(rng.choices(parts, k=rng.randint(1, most)))


def drawn_segments(rng, parts, most):
    return [drawn(rng, parts, 3) for _ in range(rng.randint(1, most))]


def test_id_patterns_agree_with_a_naive_matcher():
    rng = random.Random(3)
    for _ in range(1000):
        pattern = drawn(rng, "aab.[\n**?", 6)
        for _ in range(20):
            text = drawn(rng, "aaab.[\n/", 7)
            wanted = naive(pattern, text, is_path=False)
            assert bool(id_matcher(pattern)(text)) == wanted, (pattern, text)


def test_path_globs_agree_with_a_naive_matcher():
    rng = random.Random(4)
    for _ in range(2000):
        pattern = "/".join(drawn_segments(rng, ["a", "b", "*", "**", "?"], 4))
        for _ in range(20):
            segments = drawn_segments(rng, "aab", 5)
            path = "/".join(segments)
            exact = bool(path_matcher(pattern, or_inside=False)(path))
            assert exact == naive(pattern, path, is_path=True), (pattern, path)

            prefixes = ["/".join(segments[: last + 1]) for last in range(len(segments))]
            wanted = any(naive(pattern, prefix, is_path=True) for prefix in prefixes)
            assert covers(pattern, path) == wanted, (pattern, path)


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("app/[id]", ["app/[id]/p.ts"]),
        ("app/[id]/*", ["app/[id]/p.ts"]),
        ("app", ["app/[id]/p.ts", "app/i"]),
        ("*.ts", ["app.ts"]),
        ("**/*.ts", ["app.ts", "app/[id]/p.ts"]),
        ("App", []),
    ],
)
def test_covered(pattern, expected):
    assert list(covered(pattern, ["app.ts", "app/[id]/p.ts", "app/i", "apple"])) == expected


def test_patterns_that_would_backtrack_for_ever_come_to_an_end():
    assert not id_matcher("*a" * 40 + "b")("a" * 2000)
    assert not covers("**/a*" * 40 + "b", "aa/" * 500)

import random
from functools import cache

import pytest

from archline.checker.files.globs import covered, covers, id_matcher, path_matcher


@cache
def naive(pattern, text, separator, at_segment_start=True):
    if not pattern:
        return not text
    if separator and pattern.startswith("**"):
        rest = pattern.lstrip("*")
        if at_segment_start and rest.startswith("/") and naive(rest[1:], text, separator):
            return True
        return any(naive(rest, text[n:], separator, False) for n in range(len(text) + 1))
    if pattern[0] == "*":
        longest = len(text.partition(separator)[0] if separator else text)
        return any(naive(pattern[1:], text[n:], separator, False) for n in range(longest + 1))
    fits = text and (text[0] != separator if pattern[0] == "?" else text[0] == pattern[0])
    return bool(fits) and naive(pattern[1:], text[1:], separator, pattern[0] == "/")


def drawn(rng, parts, most):
    return "".join(rng.choices(parts, k=rng.randint(1, most)))


def test_id_patterns_agree_with_a_naive_matcher():
    rng = random.Random(3)
    for _ in range(1000):
        pattern = drawn(rng, "aab.[\n**?", 6)
        for text in (drawn(rng, "aaab.[\n/", 7) for _ in range(20)):
            assert bool(id_matcher(pattern)(text)) == naive(pattern, text, ""), (pattern, text)


def test_path_globs_agree_with_a_naive_matcher():
    rng = random.Random(4)
    for _ in range(2000):
        segments = range(rng.randint(1, 4))
        pattern = "/".join(drawn(rng, ["a", "b", "*", "**", "?"], 3) for _ in segments)
        for _ in range(20):
            parts = [drawn(rng, "aab", 3) for _ in range(rng.randint(1, 5))]
            path, above = "/".join(parts), ["/".join(parts[: n + 1]) for n in range(len(parts))]
            exact = bool(path_matcher(pattern, or_inside=False)(path))
            assert exact == naive(pattern, path, "/"), (pattern, path)
            assert covers(pattern, path) == any(naive(pattern, p, "/") for p in above), (
                pattern,
                path,
            )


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

"""Which missing files a `.gitignore` explains."""

import pytest

from archline.checker.files.tree import MemoryTree
from archline.checker.languages.support.ignored_files import IgnoredFiles


@pytest.mark.parametrize(
    ("rules", "ignored", "kept"),
    [
        (b"# caf\xe9\nlocal.lua", "a/local.lua", "a/other.lua"),
        (b"\xef\xbb\xbf/out/ \r\n", "out/a.lua", "a/out/a.lua"),
        (b"[Bb]uild/", "a/Build/b.lua", "a/guild/b.lua"),
        (b"*.p[!m]", "a/b.pl", "a/b.pm"),
        (b"*.lua\n!kept.lua", "a.lua", "a/kept.lua"),
    ],
)
def test_rules(rules, ignored, kept):
    files = IgnoredFiles(MemoryTree({".gitignore": rules}))
    assert (files.has(ignored), files.has(kept)) == (True, False)


def test_the_folder_of_a_gitignore_is_no_part_of_its_patterns():
    files = IgnoredFiles(MemoryTree({"[id]/.gitignore": b"/[ab].lua"}))
    assert (files.has("[id]/a.lua"), files.has("[id]/c.lua")) == (True, False)

"""`.gitattributes`, read as git reads it."""

import random

import pytest

from archline.checker.languages.zones.attributes import Attributes
from support import memory_tree

FOLDERS = ["", "a/", "a/b/", "b/", "b/a/", "é x/"]
PATHS = [folder + name for folder in FOLDERS for name in ("x.c", "y.h", "ab.py", "[x].c")]
PATTERNS = r"""
* *.c *.[ch] *.[!c] ?.h a a/ a/* a/** /a/** **/a/* **/b/** a/**/x.c /x.c b/x.c a*/y.h ** \[x\].c a**
""".split()
PATTERNS += ['"é x/*"', r'"\303\251 x/x.c"']
STATES = ["linguist-vendored", "-linguist-vendored", "!linguist-vendored", "text", "foreign"]
AS_GIT_SAYS = {True: "set", False: "unset", None: "unspecified"}


@pytest.mark.parametrize("seed", range(30))
def test_random_files_agree_with_git(repo, seed):
    chance = random.Random(seed)
    files = {}
    for folder in ("", "a/", "b/a/"):
        lines = [f"{chance.choice(PATTERNS)} {chance.choice(STATES)}" for _ in range(4)]
        files[folder + ".gitattributes"] = "# A comment\n" + "\n".join(lines) + "\n"
    files[".gitattributes"] = "[attr]foreign linguist-vendored -diff\n" + files[".gitattributes"]
    assert_agreement_with_git(repo, files)


@pytest.mark.parametrize(
    "data",
    [
        "*.c linguist-vendored\r\n".encode("utf-16"),
        b"*.c linguist-vendored\r*.h linguist-vendored\r",
        b"*.c linguist-vendored # from upstream\n*.h linguist-vendored",
        b"*.c -diff, linguist-vendored\n",
        b"*.c linguist-vendored = true\n",
        "*.c\xa0linguist-vendored\n*.h linguist-vendored\xa0\n".encode(),
        b"*[[:space:]]x/[[:lower:]].c linguist-vendored\n",
        b"*.c foreign\n[attr]foreign linguist-vendored\n",
    ],
)
def test_odd_files_agree_with_git(repo, data):
    assert_agreement_with_git(repo, {".gitattributes": data})


def assert_agreement_with_git(repo, files):
    repo.write(files)
    fields = repo.git("check-attr", "-z", "linguist-vendored", "--", *PATHS).split("\0")
    attributes = Attributes(memory_tree(files))
    ours = {path: AS_GIT_SAYS[attributes.of(path).get("vendor")] for path in PATHS}
    assert ours == dict(zip(fields[0::3], fields[2::3], strict=False))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_as_windows_saves_it(encoding):
    data = "é/**\tlinguist-generated=true\r\n".encode(encoding)
    assert Attributes(memory_tree({".gitattributes": data})).of("é/a.py") == {"generated": True}


def test_a_file_that_is_no_text_says_nothing():
    files = {".gitattributes": "*.c linguist-vendored\n", "a/.gitattributes": b"\0\0\0\0\0"}
    assert Attributes(memory_tree(files)).of("a/x.c") == {"vendor": True}


def test_an_escape_that_c_lacks_spoils_no_other_line():
    files = {".gitattributes": '"\\q" linguist-vendored\n*.c linguist-generated\n'}
    assert Attributes(memory_tree(files)).of("x.c") == {"generated": True}

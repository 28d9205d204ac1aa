"""The prediction is compared with what git does."""

import os

import pytest

from archline.hooks.git.line_ends import conversion_of
from archline.hooks.git.process import Git

ATTRIBUTES = [
    f"{text} {eol}"
    for text in ("", "text", "-text", "text=auto", "text=input", "text=true", "crlf=input", "-crlf")
    for eol in ("", "eol=lf", "eol=crlf")
]


@pytest.mark.parametrize(
    "setting", ["autocrlf=false", "autocrlf=yes", "autocrlf=input", "eol=crlf"]
)
def test_agrees_with_git(repo, setting):
    repo.git("config", *f"core.{setting}".split("="))
    files = {f"f{n}": attributes for n, attributes in enumerate(ATTRIBUTES)}
    repo.write({".gitattributes": "".join(f"{name} {a}\n" for name, a in files.items())})
    lf = repo.git("hash-object", "-w", "--stdin", input="a\n")
    for name, attributes in files.items():
        staged = repo.git("hash-object", "--stdin", f"--path={name}", input="a\r\n")
        checked_out = repo.git("cat-file", "--filters", f"--path={name}", lf.strip())
        wanted = (staged == lf, checked_out == "a\r\n")
        assert conversion_of(Git(str(repo.root), os.environ), name) == wanted, attributes

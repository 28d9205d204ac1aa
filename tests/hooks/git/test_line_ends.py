"""The prediction is compared with what git does."""

import os
from itertools import product

import pytest

from archline.hooks.git.line_ends import LineEndConversion, conversion_of
from archline.hooks.git.process import Git

TEXT = ("", "text", "-text", "text=auto", "text=input", "text=true", "crlf=input", "-crlf")
EOL = ("", "eol=lf", "eol=crlf")
ATTRIBUTES = [f"{text} {eol}" for text, eol in product(TEXT, EOL)]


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
        wanted = LineEndConversion(
            to_lf_when_staged=staged == lf, to_crlf_when_checked_out=checked_out == "a\r\n"
        )
        assert conversion_of(Git(str(repo.root), os.environ), name) == wanted, attributes

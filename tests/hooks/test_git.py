import os
import shutil

import pytest


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for git is a shell script")
def test_an_old_git_is_named_as_the_cause(example, tmp_path):
    old = tmp_path / "git"
    old.write_text(
        "#!/bin/sh\n"
        'case "$*" in version) echo git version 2.29.2; exit;; *--end-of-options*) exit 1;; esac\n'
        f'exec "{shutil.which("git")}" "$@"\n'
    )
    old.chmod(0o755)
    path = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    done = example.archline("check", "--since", "main", env=path)
    assert done.returncode == 2 and "this is git 2.29, and archline needs 2.30" in done.stderr
    assert "2.30" not in example.archline("check", "--since", "gone").stderr

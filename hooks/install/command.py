"""The shell command by which git runs archline."""

import os
import shlex
import sys

# -P keeps a folder named archline, or json, in the user's repository from being imported.
PYTHON_ARGUMENTS = "-P -m archline"


def archline_command() -> str:
    """The command for this very archline. Editors and GUIs run git without the user's PATH."""
    return f"{shlex.quote(python_path())} {PYTHON_ARGUMENTS}"


def python_path() -> str:
    return sys.executable.replace(os.sep, "/")

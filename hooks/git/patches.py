"""The lines that the working tree changes, whether they are staged or not."""

import ast
import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from itertools import takewhile

from archline.checker.files.patches import Patch, PatchLine
from archline.hooks.git.process import Git

# These overrule whatever the user's config says about diffs.
_SETTINGS = ("-c", "core.quotePath=true", "-c", "diff.suppressBlankEmpty=false")
_OPTIONS = (
    *("--no-color", "--no-ext-diff", "--no-textconv", "--no-relative", "--find-renames"),
    *("--src-prefix=a/", "--dst-prefix=b/", "--diff-algorithm=histogram", "--indent-heuristic"),
    *("--inter-hunk-context=0", "--submodule=short", "--ignore-submodules=dirty"),
    "--ignore-cr-at-eol",
)
_HUNK = re.compile(r"@@ -\d+(?:,\d+)? \+(?P<line>\d+)(?:,\d+)? @@")


def working_patches(git: Git, base: str, context: int = 0) -> list[Patch]:
    """One for each file that differs from `base`, untracked files too, in the order of paths."""
    with tempfile.TemporaryDirectory(prefix="archline-") as folder:
        git = _seeing_untracked_files(git, folder)
        text = git.text(*_SETTINGS, "diff", *_OPTIONS, f"--unified={context}", base, "--")
    patches: dict[str, Patch] = {}
    for section in f"\n{text}".split("\ndiff --git ")[1:]:
        patch = _parse(section.split("\n"))
        if patch.path in patches:  # git shows a file that became a link as deleted and added
            patch = patch._replace(
                status="edited", lines=[*patches[patch.path].lines, *patch.lines]
            )
        patches[patch.path] = patch
    return [patches[path] for path in sorted(patches)]


def _seeing_untracked_files(git: Git, folder: str) -> Git:
    """A git whose index is a copy that lists them, so that staging them changes no patch."""
    git = git.without_variable("GIT_DIFF_OPTS")
    untracked = git.fields("ls-files", "-z", "--others", "--exclude-standard")
    files = [path for path in untracked if not path.endswith("/")]  # that is another repository
    if not files:
        return git
    index = os.path.join(folder, "index")
    if os.path.exists(git.own_path("index")):
        shutil.copy2(git.own_path("index"), index)  # with its time, by which git trusts its entries
    copy = Git(git.root, {**git.environment, "GIT_INDEX_FILE": index})
    # An entry with no time and no size is read from the disk, so no object has to be written.
    any_blob = git.text("hash-object", "--stdin").strip()
    entries = "".join(f"100644 {any_blob}\t{path}\0" for path in files)
    quietly = ("-c", "core.splitIndex=false", "-c", f"core.hooksPath={folder}")
    copy.text(*quietly, "update-index", "-z", "--index-info", input=_as_bytes(entries))
    return copy


def _parse(section: list[str]) -> Patch:
    header = list(takewhile(lambda line: not line.startswith("@@ "), section))
    path = old_path = new_mode = ""
    status = "edited"
    is_binary = False
    for line in header[1:]:
        if line.startswith(("new mode ", "new file mode ")):
            new_mode = line.split()[-1]
        if line.startswith("rename from "):
            old_path = _unquoted(line.removeprefix("rename from "))
        elif line.startswith("rename to "):
            path = _unquoted(line.removeprefix("rename to "))
            status = "renamed"
        elif line.startswith("new file mode"):
            status = "added"
        elif line.startswith("deleted file mode"):
            status = "deleted"
        elif line.startswith("Binary files "):
            is_binary = True
    if status != "renamed":
        names = header[0]  # `a/PATH b/PATH`
        path = old_path = _unquoted(names[len(names) // 2 + 1 :]).removeprefix("b/")
    lines = list(_hunks(section[len(header) :]))
    return Patch(path, old_path, status, is_binary, lines, new_mode)


def _hunks(lines: list[str]) -> Iterator[PatchLine]:
    number = 0
    for line in lines:
        hunk = _HUNK.match(line)
        if hunk:
            number = int(hunk["line"])
        elif line.startswith(("+", "-", " ")):
            yield PatchLine(line[0], number, _as_text(line[1:]))
            if line[0] != "-":
                number += 1


def _unquoted(name: str) -> str:
    """git quotes an unusual path as C does, which for these escapes is as Python does."""
    if not name.startswith('"'):
        return name
    data: bytes = ast.literal_eval(f"b{name}")
    return data.decode(errors="surrogateescape")


def _as_bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def _as_text(line: str) -> str:
    return _as_bytes(line).decode("utf-8-sig", "replace").removesuffix("\r")

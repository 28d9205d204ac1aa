"""What a script requires in its own `# /// script` block, as PEP 723 has it."""

import posixpath

from archline.canonical.base.errors import InvalidInput
from archline.checker.languages.api import AnyCodebase
from archline.checker.languages.python.requirements import Requirement, script_requirements
from archline.checker.languages.python.text import decode_python
from archline.checker.languages.support.manifests import Table, parse_toml, read_manifest


def required_by_script(codebase: AnyCodebase, path: str) -> dict[str, Requirement]:
    """By name. Of two of one name, the first says more of its source."""
    metadata = read_manifest(codebase, path, _metadata) or {}
    required: dict[str, Requirement] = {}
    for requirement in script_requirements(metadata, posixpath.dirname(path)):
        required.setdefault(requirement.name, requirement)
    return required


def _metadata(data: bytes) -> Table:
    text, _ = decode_python(data)
    lines = text.split("\n")
    if "# /// script" not in lines:
        return {}
    start = lines.index("# /// script") + 1
    end = start
    for number, line in enumerate(lines[start:], start):
        if line != "#" and not line.startswith("# "):
            break
        if line == "# ///":
            end = number
    content = "\n".join(line[len("# ") :] for line in lines[start:end])
    try:
        return parse_toml(content.encode(errors="replace"))
    except InvalidInput:
        return {}  # it may be an example in a string, and the imports are read in any case

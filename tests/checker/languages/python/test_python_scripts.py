"""A script's inline metadata, as PEP 723 has it."""

import pytest

from support import scanned

OTHER = {"other/pyproject.toml": '[project]\nname = "other"', "other/yaml/__init__.py": ""}
REQUIRED = '# /// script\n# dependencies = [\n#\n#   "PyYAML>=6",\n# ]\n'


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("header", "more", "kind"),
    [
        (REQUIRED + "# ///\n", {}, "external"),
        (REQUIRED + "# ///\n", {"tools/yaml.py": ""}, "file"),
        (REQUIRED + '# tool.uv.sources.pyyaml.path = "../other"\n# ///\n', {}, "file"),
        (REQUIRED, {}, "file"),
        (f"example = '''\n{REQUIRED}# ///\n'''\n", {}, "file"),
        (REQUIRED + "# ]\n# ///\n", {}, "file"),
    ],
)
def test_a_scripts_own_requirement_wins_over_a_stranger_in_it_alone(header, more, kind, end):
    script = f"{header}import yaml\n".replace("\n", end)
    scan = scanned(OTHER | more | {"tools/a.py": script, "tools/b.py": "import yaml"})
    assert [found.kind for found in scan.imports] == [kind, "file"]
    assert scan.unreadable == []

"""`architectureRules`, which hold the code to layers without a diagram."""

import pytest

from support import check_files, codes


def boundaries(**core):
    layers = [
        {"layer": "web", "paths": ["web/**"]},
        {"layer": "core", "paths": ["core/**"], **core},
    ]
    rules = {"layerBoundaries": layers, "excludePatterns": ["**/old.py"]}
    code = dict.fromkeys(["web/__init__.py", "core/a.py", "core/old.py"], "import web\n")
    return check_files(code | {"docs/project-config.json": {"architectureRules": rules}})


def test_layer_boundaries_need_no_diagram(places):
    assert places(boundaries(cannotImportFrom=["web"])) == [("SRC_LAYER_VIOLATION", "core/a.py", 1)]
    assert codes(boundaries()) == []


@pytest.mark.parametrize("core", [{"cannotImportFrom": ["wbe"]}, {"cannotImport": ["web"]}])
def test_a_slip_in_the_boundaries_is_an_error(core):
    assert codes(boundaries(**core)) == ["MATRIX_INVALID"]


def test_a_misspelt_key_does_not_switch_the_boundaries_off():
    rules = {"layerBoundries": [{"layer": "a", "paths": ["a"], "cannotImportFrom": ["a"]}]}
    report = check_files({"docs/project-config.json": {"architectureRules": rules}})
    assert codes(report) == ["MATRIX_INVALID"]

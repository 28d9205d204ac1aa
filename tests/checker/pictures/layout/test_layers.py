import pytest

from archline.checker.pictures.layout.layers import layers_of
from archline.checker.project.project import Project
from archline.checker.rules.catalog import CODES
from support import graph, memory_tree

NODES = [
    {"id": "web", "refs": ["src/web"], "tags": ["ui"]},
    {"id": "back", "container": True},
    {"id": "db", "parent": "back", "refs": ["src/db"]},
]


def layers(matrix):
    files = {"a.graph.json": graph(*NODES, archline={"reconcile": True})}
    files |= {"src/web/a.py": "import db\n", "src/db/a.py": "", "a.matrix.json": matrix}
    project = Project(memory_tree(files), CODES)
    return layers_of(project.diagrams.pick("a.graph.json"), project)


def named(*members):
    return [{"name": f"layer{n}", "members": each} for n, each in enumerate(members)]


@pytest.mark.parametrize("top", ["web", "w*", {"tag": "ui"}, {"path": "src/web/**"}])
def test_each_kind_of_selector(top):
    assert layers({"layers": named([top], ["back"])}) == [{"web"}, {"back", "db"}]


def test_the_first_layer_wins_and_an_empty_one_is_dropped():
    assert layers({"layers": named(["db"], ["gone"], ["*"])}) == [{"db"}, {"web", "back"}]


def test_the_largest_stack_of_a_rule_serves_if_the_matrix_has_no_layers():
    small = {"id": "R1", "layers": ["db", "web"]}
    large = {"id": "R2", "layers": [{"independent": ["web"]}, ["back"]]}
    assert layers({"rules": [small, large]}) == [{"web"}, {"back", "db"}]
    assert layers({"rules": [large], "layers": named(["db"], ["web"])}) == [{"db"}, {"web"}]


@pytest.mark.parametrize("matrix", ["{", {}])
def test_a_matrix_that_is_broken_or_has_none(matrix):
    assert layers(matrix) == []

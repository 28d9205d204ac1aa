import pytest

from debts import CODE, GRAPH, MATRIX, RULES, TANGLE, diagram


@pytest.fixture
def indebted(repo):
    repo.commit(CODE | {GRAPH: diagram(*TANGLE), MATRIX: RULES})
    return repo


@pytest.fixture
def recorded(indebted):
    assert indebted.archline("baseline").returncode == 0
    indebted.git("add", ".")
    indebted.commit()
    return indebted

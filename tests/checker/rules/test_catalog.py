import pytest

from archline.checker.reporters.json import COUNTED_CODES
from archline.checker.rules import catalog
from archline.checker.rules.catalog import CODES
from support import judged

# Examples that need a git history are shell steps, which tests/test_docs.py runs.
SHOWN_AS_FILES = [name for name, code in CODES.items() if not code.bad.startswith("$")]


@pytest.mark.parametrize("name", SHOWN_AS_FILES)
def test_the_bad_example_raises_the_code(name, files_of):
    raised = [f for f in judged(files_of(CODES[name].bad)).findings if f.code.name == name]
    assert raised
    assert all(f.severity == CODES[name].severity and str(f.fix) for f in raised)


@pytest.mark.parametrize("name", SHOWN_AS_FILES)
def test_the_good_example_is_read_and_does_not(name, files_of):
    raised = judged(files_of(CODES[name].good)).counts_by_code()
    assert not {name, "GRAPH_INVALID", "MATRIX_INVALID", "UML031_NO_DIAGRAMS"} & set(raised)


@pytest.mark.parametrize("name", COUNTED_CODES.values())
def test_the_json_summary_counts_codes_that_exist(name):
    assert name in CODES


def test_no_two_codes_share_a_name():
    own = set(catalog._own_codes())
    assert len({code.name for code in own}) == len(own)

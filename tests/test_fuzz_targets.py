"""The fuzzer is run seldom, so this keeps its targets in step with the code."""

import itertools
import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parent.parent / "fuzz"))
from targets import all_targets

TARGETS = all_targets()


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_has_seeds_and_accepts_the_first_ones(name):
    seeds = list(itertools.islice(TARGETS[name].seeds(), 10))
    assert seeds
    for seed in seeds:
        TARGETS[name].check(seed)

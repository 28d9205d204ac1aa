"""Rules that are skipped as idle would have found nothing."""

import pytest

from archline.checker.project.inputs import read_inputs
from archline.checker.project.project import Project
from archline.checker.project.selection import Selection, select_everything
from archline.checker.reporters.json import finding_data
from archline.checker.rules.catalog import CODES
from archline.checker.rules.groups import _IDLE_WITHOUT, GROUPS, rules_for, rules_in
from debts import mill_files
from support import memory_tree

# The others are shell steps, which need a git history.
SHOWN_AS_FILES = [name for name, code in CODES.items() if not code.bad.startswith("$")]


@pytest.mark.parametrize("key", _IDLE_WITHOUT)
def test_each_condition_belongs_to_a_rule(key):
    group, _, name = key.partition(".")
    assert group in GROUPS
    assert name in rules_in(group)


def every_rule():
    for group in GROUPS:
        yield from rules_in(group).values()


def found_by(rules, inputs):
    found = []
    for rule in rules:
        found += map(finding_data, rule(inputs))
    return found


def assert_skipping_changes_nothing(files, change=None):
    """For a run over everything, and for the narrower ones that a commit leads to."""
    project = Project(memory_tree(files), CODES)
    whole = select_everything(project)
    for selection in (
        whole,
        Selection(files=whole.files),
        Selection(bound=whole.files),
        Selection(matrices=whole.matrices),
        Selection(boundaries=whole.boundaries),
    ):
        inputs = read_inputs(project, selection, change, progress=lambda path: None)
        assert found_by(rules_for(inputs), inputs) == found_by(every_rule(), inputs), selection


@pytest.mark.parametrize("name", SHOWN_AS_FILES)
def test_skipping_changes_nothing_in_a_code_s_examples(name, files_of):
    assert_skipping_changes_nothing(files_of(CODES[name].bad))
    assert_skipping_changes_nothing(files_of(CODES[name].good))


def test_skipping_changes_nothing_in_a_project_with_every_kind_of_debt():
    assert_skipping_changes_nothing(mill_files())


def test_skipping_changes_nothing_in_a_change(judge_change):
    after = mill_files() | {"archline.toml": 'typeOnly = "ignore"'}
    report = judge_change(mill_files(), after)
    assert "RULES_LOOSENED" in report.counts_by_code()
    assert_skipping_changes_nothing(after, report.change)

"""The review's row for tooling, through real git and the real command."""

import pytest

CI = ".github/workflows/ci.yml"
STEP = "on: push\njobs:\n  check:\n    steps:\n    - run: %s\n"


@pytest.fixture
def code(repo):
    repo.commit({f"src/{name}.py": "" for name in "abc"} | {"mypy.ini": ""})
    repo.archline("init")
    repo.git("add", ".")
    repo.commit()
    return repo


def test_a_gap_is_one_warning_that_leaves_the_verdict_alone(code):
    done = code.archline("review", "--policy", "strict")
    assert done.returncode == 0
    assert "review: PASS" in done.stdout
    assert "| tooling | 1 warning |" in done.stdout
    assert "| Python | none found | mypy: configured, but not seen to run |" in done.stdout
    assert done.stdout.count("TOOLING_GAP") == 1


def test_a_gap_can_be_switched_off(code):
    code.commit({"archline.toml": 'severity.TOOLING_GAP = "off"'})
    output = code.archline("review").stdout
    assert "| tooling | partly checked: the config switches off TOOLING_GAP |" in output
    assert "**warning**" not in output


def test_removing_a_gate_blocks(code):
    code.commit({CI: STEP % "ruff check && mypy"})
    output = code.archline("review").stdout
    assert "| tooling | pass |" in output
    assert f"| Python | ruff, from {CI} | mypy, from {CI} |" in output

    code.write({CI: STEP % "ruff check"})
    done = code.archline("review")
    assert done.returncode == 1
    assert "| tooling | 1 error |" in done.stdout
    assert "the type checker for Python is gone" in done.stdout


def test_a_name_from_the_repository_stays_text(code):
    code.commit({".github/workflows/a|<b>.yml": STEP % "mypy"})
    assert r"a\|\<b\>.yml |" in code.archline("review").stdout

"""`archline baseline` after a plain `rm` of the tracked file."""

import pytest

from debts import BASELINE, SHOP, STOCK_IMPORT, commit_all, put_on_record, records


@pytest.fixture
def shop(repo):
    put_on_record(repo, SHOP | {"src/web/old.py": STOCK_IMPORT})
    repo.archline("baseline", "mark", records(repo)[0]["id"], "wontfix", "--reason", "Agreed")
    commit_all(repo)
    return repo


def test_decisions_come_from_git(shop):
    written = shop.read(BASELINE)
    (shop.root / BASELINE).unlink()
    done = shop.archline("baseline")
    assert (done.returncode, shop.read(BASELINE)) == (0, written)
    assert "never staged are not carried over" in done.stderr


def test_a_damaged_copy_is_replaced_and_the_loss_is_told(shop):
    shop.commit({BASELINE: "{"})
    (shop.root / BASELINE).unlink()
    done = shop.archline("baseline")
    assert (done.returncode, [record["status"] for record in records(shop)]) == (0, ["open"])
    assert "no status, reason or date was carried over" in done.stderr
    command = done.stderr.split("`")[1].split()
    assert "Agreed" in shop.run(*command).stdout


def test_git_rm_starts_afresh(shop):
    shop.git("rm", "-f", BASELINE)
    shop.archline("baseline")
    assert [record["status"] for record in records(shop)] == ["open"]

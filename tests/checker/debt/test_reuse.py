"""A record follows its file although another has taken the old path."""

import pytest

from debts import SHOP, STOCK_IMPORT, commit_all, new_codes_everywhere, put_on_record, records

A, B, C, D = (f"src/web/{name}.py" for name in "abcd")
DISALLOWED = ["SRC_DISALLOWED_IMPORT"]


def module(word):
    return STOCK_IMPORT + "".join(f"{word}_{number} = {number}\n" for number in range(10))


def files_by_id(repo):
    return {record["id"]: record["about"]["file"] for record in records(repo)}


def assert_records_move(repo, new_by_old):
    before = files_by_id(repo)
    assert new_codes_everywhere(repo) == []
    repo.archline("baseline")
    assert files_by_id(repo) == {id_: new_by_old[file] for id_, file in before.items()}
    assert new_codes_everywhere(repo) == []


@pytest.mark.parametrize("between", [False, True])
@pytest.mark.parametrize("after", [False, True])
class TestWithAndWithoutCommits:
    def test_a_new_file_takes_the_old_path(self, repo, between, after):
        put_on_record(repo, SHOP | {A: module("a")})
        repo.git("mv", A, B)
        if between:
            commit_all(repo)
        repo.write({A: "from web.b import *\n"})
        if after:
            commit_all(repo)
        assert_records_move(repo, {A: B})

    def test_another_file_with_debt_takes_it(self, repo, between, after):
        put_on_record(repo, SHOP | {A: module("a"), B: module("b")})
        repo.git("mv", B, C)
        if between:
            commit_all(repo)
        repo.git("mv", A, B)
        if after:
            commit_all(repo)
        assert_records_move(repo, {A: B, B: C})


def test_two_renames_and_a_reuse(repo):
    put_on_record(repo, SHOP | {A: module("a")})
    for old, new in ((A, B), (B, C)):
        repo.git("mv", old, new)
        repo.commit()
    repo.commit({A: "z = 1\n"})
    assert_records_move(repo, {A: C})


@pytest.mark.parametrize("text", [module("a"), module("other")])
def test_debt_that_is_paid_in_one_file_does_not_pass_to_another(repo, text):
    put_on_record(repo, SHOP | {A: module("a")})
    repo.write({A: module("a").removeprefix(STOCK_IMPORT), D: text})
    assert new_codes_everywhere(repo) == DISALLOWED


def test_a_record_that_is_younger_than_the_rename_stays(repo):
    repo.commit(SHOP | {A: module("b").removeprefix(STOCK_IMPORT)})
    repo.git("mv", A, B)
    repo.commit()
    put_on_record(repo, {A: module("a")})
    repo.write({A: module("a").removeprefix(STOCK_IMPORT), B: module("b")})
    assert new_codes_everywhere(repo) == DISALLOWED


def test_text_that_was_split_off_the_importer_takes_no_record_along(repo):
    put_on_record(repo, SHOP | {A: module("a")})
    repo.commit({A: STOCK_IMPORT, B: module("a").removeprefix(STOCK_IMPORT)})
    repo.commit({A: "paid = 1\n"})
    repo.write({B: module("a")})
    assert new_codes_everywhere(repo) == DISALLOWED


def test_nor_does_text_that_was_split_off_the_imported_file(repo):
    text = module("x").removeprefix(STOCK_IMPORT)
    put_on_record(repo, SHOP | {A: "import stock.api\n", "src/stock/api.py": text})
    repo.commit({"src/stock/api.py": "api = 1\n", "src/stock/secret.py": text})
    repo.write({A: "import stock.secret\n"})
    assert new_codes_everywhere(repo) == DISALLOWED

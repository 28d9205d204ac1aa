"""An import of a Go package, or of a C# partial type, is one part however many files that has."""

import json

import pytest

from debts import (
    BASELINE,
    GATE,
    SHOP_GRAPH,
    commit_all,
    new_codes,
    new_codes_everywhere,
    put_on_record,
    records,
)
from support import graph

UNDRAWN = ["SRC_UNDRAWN_IMPORT"]
NODES = [{"id": name, "refs": [name]} for name in ("desk", "kiln")]
DIAGRAM = {SHOP_GRAPH: graph(*NODES, archline={"reconcile": True})}


def package(name, word):
    return f"package {name}\n" + "".join(f"var {word}{number} = 1\n" for number in range(6))


def importer(*folders):
    return "package desk\n" + "".join(f'import _ "x.example/m/kiln/{each}"\n' for each in folders)


GO = DIAGRAM | {
    "go.mod": "module x.example/m\ngo 1.21\n",
    "desk/a.go": importer("fire"),
    "kiln/fire/fire.go": package("fire", "F"),
    "kiln/fire/ash/ash.go": package("ash", "A"),
}


@pytest.fixture(params=["by package", "by file, as the first release wrote it"])
def go(repo, request):
    put_on_record(repo, GO)
    if request.param != "by package":
        repo.commit({BASELINE: repo.read(BASELINE).replace(b"*.go", b"fire.go")})
    return repo


@pytest.mark.parametrize("name", ["a.go", "z.go"])
def test_a_package_gains_a_file_and_then_loses_its_first(go, name):
    go.write({f"kiln/fire/{name}": package("fire", "Z")})
    assert new_codes_everywhere(go) == []
    commit_all(go)
    go.git("rm", "kiln/fire/fire.go")
    go.archline("baseline")
    assert new_codes_everywhere(go) == []


def test_the_gate_needs_no_baseline_for_that(repo):
    repo.commit(GO)
    repo.stage({"kiln/fire/a.go": package("fire", "Z")})
    assert new_codes(repo, *GATE) == []


@pytest.mark.parametrize("folders", [("fire", "fire/ash"), ("fire/ash",), ("fire", "missing")])
def test_another_package_of_the_node_is_new(go, folders):
    go.write({"desk/a.go": importer(*folders)})
    assert UNDRAWN[0] in new_codes_everywhere(go)


@pytest.mark.parametrize("committed", [False, True])
def test_a_package_moves_with_its_file_renamed_and_leaves_another_behind(go, committed):
    go.git("rm", "kiln/fire/fire.go")
    go.write({"kiln/heat/heat.go": package("heat", "F"), "desk/a.go": importer("heat")})
    if committed:
        commit_all(go)
    assert new_codes_everywhere(go) == []
    go.archline("baseline", "--prune")
    assert [each["parts"] for each in records(go) if "parts" in each] == [["kiln/heat/*.go"]]


def test_a_new_package_does_not_fill_a_vacancy(go):
    go.git("rm", "-r", "kiln/fire")
    go.write({"kiln/heat/fire.go": package("heat", "Other"), "desk/a.go": importer("heat")})
    assert new_codes_everywhere(go) == UNDRAWN


@pytest.mark.parametrize("committed", [False, True])
@pytest.mark.parametrize("staying", ["doc.go", "fire_test.go"])
def test_a_package_moves_and_a_file_stays_in_its_folder(go, staying, committed):
    go.git("rm", "kiln/fire/fire.go")
    go.write({"kiln/heat/fire.go": package("heat", "F"), "desk/a.go": importer("heat")})
    go.write({f"kiln/fire/{staying}": "package fire\n"})
    assert new_codes(go) == []
    if committed:
        commit_all(go)
    assert new_codes_everywhere(go) == []
    go.archline("baseline", "--prune")
    assert [each["parts"] for each in records(go) if "parts" in each] == [["kiln/heat/*.go"]]


def test_tests_that_are_deleted_later_do_not_hide_the_move(go):
    tests = {f"kiln/fire/{name}_test.go": package("fire", name) for name in "abc"}
    go.commit(tests)
    go.git("rm", "kiln/fire/fire.go")
    go.commit({"kiln/heat/fire.go": package("heat", "F"), "desk/a.go": importer("heat")})
    go.git("rm", *tests)
    go.commit()
    assert new_codes_everywhere(go) == []


def test_a_package_that_is_rewritten_moves_with_the_folder_above(repo):
    put_on_record(repo, GO | {"desk/a.go": importer("fire/ash")})
    repo.git("mv", "kiln/fire", "kiln/heat")
    repo.write({"kiln/heat/ash/ash.go": package("ash", "New"), "desk/a.go": importer("heat/ash")})
    assert new_codes_everywhere(repo) == []


@pytest.mark.parametrize("stub", [{}, {"kiln/fire/doc.go": "package fire\n"}])
def test_a_package_of_many_files_moves(go, stub):
    go.commit({f"kiln/fire/f{n}.go": package("fire", f"N{n}_") for n in range(250)})
    go.git("mv", "kiln/fire", "kiln/heat")
    go.write(stub | {"desk/a.go": importer("heat")})
    assert new_codes_everywhere(go) == []


def test_a_record_does_not_go_with_a_package_s_test(go):
    go.commit({"kiln/fire/a_test.go": package("fire", "T"), "kiln/heat/a.go": package("heat", "H")})
    go.git("mv", "kiln/fire/a_test.go", "kiln/heat")
    go.git("rm", "-r", "kiln/fire")
    go.write({"desk/a.go": importer("heat")})
    assert new_codes_everywhere(go) == UNDRAWN


def test_a_package_that_was_split_off_earlier_is_new(go):
    go.git("rm", "kiln/fire/fire.go")
    go.commit({"kiln/heat/fire.go": package("heat", "F"), "kiln/fire/doc.go": "package fire\n"})
    go.write({"desk/a.go": importer("heat")})
    assert new_codes_everywhere(go) == UNDRAWN


def partial(name, field):
    return f"namespace Kiln;\npublic partial class {name} {{ int {field}; }}\n"


def user(*types):
    fields = " ".join(f"{name} a{name};" for name in types)
    return f"using Kiln;\nnamespace Desk;\nclass A {{ {fields} }}\n"


CSHARP = DIAGRAM | {"kiln/S.cs": partial("S", "s"), "desk/A.cs": user("S")}


def test_a_partial_type_gains_a_file_and_then_loses_its_first(repo):
    put_on_record(repo, CSHARP)
    repo.write({"kiln/More.cs": partial("S", "more")})
    assert new_codes_everywhere(repo) == []
    commit_all(repo)
    repo.git("rm", "kiln/S.cs")
    assert new_codes_everywhere(repo) == []
    repo.archline("baseline", "--prune")
    assert new_codes_everywhere(repo) == []
    assert "kiln/More.cs" in json.dumps(records(repo))


def test_another_partial_type_is_new(repo):
    put_on_record(repo, CSHARP)
    repo.write({"kiln/T.cs": partial("T", "t"), "desk/A.cs": user("S", "T")})
    assert new_codes_everywhere(repo) == UNDRAWN


@pytest.mark.parametrize("used", [("Order",), ("Order", "Log")])
def test_a_piece_of_a_helper_does_not_cover_the_type_beside_it(repo, used):
    order = partial("Log", "a") + "public class Order { }\n"
    put_on_record(repo, DIAGRAM | {"kiln/Order.cs": order, "desk/A.cs": user(*used)})
    secret = partial("Log", "b") + "public class Secret { }\n"
    repo.write({"kiln/Secret.cs": secret, "desk/A.cs": user(*used, "Secret")})
    assert new_codes_everywhere(repo) == UNDRAWN


def test_a_new_file_of_a_partial_type_may_hold_an_unused_type_too(repo):
    put_on_record(repo, CSHARP)
    repo.write({"kiln/More.cs": partial("S", "more") + "class Helper { }\n"})
    assert new_codes_everywhere(repo) == []

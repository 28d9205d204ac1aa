import pytest
from translating import Translated, empty

from archline.canonical.base.errors import InvalidInput

CODE = empty("p/ p/a/ p/a/x.py p/a/y.py p/b/ p/b/x.py p/b/y.py p/c.py p/util.py")
A_NOT_B = "type=forbidden\nsource_modules=p.a\nforbidden_modules=p.b\n"
TYPE_ONLY = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import p.b"


def linter(contract, code=CODE, settings="root_package=p"):
    text = f"[importlinter]\n{settings}\n[importlinter:contract:one]\nname=The one\n{contract}"
    return Translated(code | {".importlinter": text}, ".importlinter")


def test_forbidden_works_one_way_on_descendants_and_along_chains():
    rules = linter(A_NOT_B)
    assert rules.findings() == []
    assert rules.refuses("p/a/new.py", "from p.b.x import thing")
    assert rules.refuses("p/a/x.py", "def f():\n    import p.b")
    assert rules.refuses("p/a/x.py", "import p", {"p/__init__.py": "import p.b.y"})
    assert not rules.refuses("p/a/x.py", "import p.c", {"p/__init__.py": "import p.b.y"})
    assert not rules.refuses("p/b/x.py", "import p.a")


def test_allow_indirect_imports():
    rules = linter(A_NOT_B + "allow_indirect_imports=True")
    assert rules.refuses("p/a/x.py", "import p.b")
    assert not rules.refuses("p/a/x.py", "import p.c", {"p/c.py": "import p.b"})


def test_without_as_packages_descendants_are_free_but_carry_chains():
    rules = linter(A_NOT_B + "as_packages=false")
    assert not rules.refuses("p/a/x.py", "import p.b")
    assert not rules.refuses("p/a/__init__.py", "import p.b.x")
    assert rules.refuses("p/a/__init__.py", "import p.a.x", {"p/a/x.py": "import p.b"})


def test_only_imports_inside_an_overlap_are_free():
    rules = linter("type=forbidden\nsource_modules=p.a\nforbidden_modules=\n p\n p.a.y")
    assert not rules.refuses("p/a/y.py", "import p.a.x")
    assert rules.refuses("p/a/x.py", "import p.a.y")
    assert rules.refuses("p/a/x.py", "import p.c")


def test_outside_packages_and_the_code_outside_the_roots_can_be_forbidden():
    rules = linter(
        "type=forbidden\nsource_modules=p.a\nforbidden_modules=\n os\n django\n tools",
        CODE | empty("tools/ tools/make.py"),
    )
    assert rules.findings() == []
    for statement in ("import os.path", "from django.db import models", "import tools.make"):
        assert rules.refuses("p/a/x.py", statement)
    assert not rules.refuses("p/a/x.py", "import json, django_extra")


def test_no_chain_passes_through_code_outside_the_roots():
    detour = {"tools/__init__.py": "import p.b"}
    assert not linter(A_NOT_B, CODE | detour).refuses("p/a/x.py", "import tools")
    second = "[importlinter:two]\ntype=forbidden\nsource_modules=p.c\nforbidden_modules=tools"
    assert not linter(A_NOT_B + second, CODE | detour).refuses("p/a/x.py", "import tools")


def test_type_only_imports_count_unless_they_are_excluded():
    assert linter(A_NOT_B).refuses("p/a/x.py", TYPE_ONLY)
    excluding = linter(A_NOT_B, settings="root_package=p\nexclude_type_checking_imports=True")
    assert not excluding.refuses("p/a/x.py", TYPE_ONLY)


def test_tests_inside_a_root_package_are_judged():
    assert linter(A_NOT_B).refuses("p/a/tests/test_x.py", "import p.b")


@pytest.mark.parametrize("key", ["ignore_imports", "ignored_imports", "allowed_imports"])
def test_an_ignored_import_is_one_exact_edge_and_cuts_chains(key):
    code = CODE | {"p/a/__init__.py": "import p.b, p.c", "p/c.py": "import p.b.x"}
    rules = linter(f"{A_NOT_B}{key}=\n p.a -> p.b\n p.c -> p.b.x", code)
    assert rules.findings() == []
    assert rules.refuses("p/a/x.py", "import p.b")
    assert rules.refuses("p/a/__init__.py", "import p.b.y")


@pytest.mark.parametrize(
    ("importer", "excused"),
    [
        ("p.a.*", ["p/a/x.py"]),
        ("p.a.**", ["p/a/x.py", "p/a/deep/x.py"]),
        ("p.a.**.x", ["p/a/deep/x.py"]),
        ("**.x", ["p/a/x.py", "p/a/deep/x.py"]),
        ("*.a", ["p/a/__init__.py"]),
    ],
)
def test_wildcards(importer, excused):
    rules = linter(f"{A_NOT_B}allowed_imports={importer} -> p.b", CODE | empty("p/a/deep/"))
    files = ["p/a/__init__.py", "p/a/x.py", "p/a/deep/x.py"]
    assert [file for file in files if not rules.refuses(file, "import p.b")] == excused


def test_an_ignore_that_matches_nothing_is_reported_unless_alerting_is_off():
    contract = A_NOT_B + "ignore_imports=p.a.x -> p.b\n"
    assert [each["code"] for each in linter(contract).findings()] == ["RULE_UNMATCHED"]
    assert linter(contract + "unmatched_ignore_imports_alerting=none").findings() == []


def test_an_ignore_that_never_matched_excuses_nothing():
    contract = "type=forbidden\nsource_modules=p\nforbidden_modules=os\n"
    rules = linter(contract + "allowed_imports=p.c -> os.path")
    assert rules.refuses("p/c.py", "import os.path")
    assert "p.c -> os.path" in rules.translation.notes[0]


def test_layers():
    rules = linter("type=layers\nlayers=\n (p.later)\n p.c\n p.a | p.b.x\n p.util : p.b.y")
    assert rules.findings() == []
    assert not rules.refuses("p/c.py", "import p.util")
    assert not rules.refuses("p/util.py", "import p.b.y", {"p/b/y.py": "import p.util"})
    assert rules.refuses("p/a/x.py", "import p.b.x")
    assert rules.refuses("p/util.py", "import p.b", {"p/b/__init__.py": "import p.c"})
    assert rules.refuses("p/c.py", "import p.later", {"p/later.py": ""})


@pytest.mark.parametrize("containers", ["\n p.a\n p.b", "p.*", "p.**"])
def test_each_container_has_its_own_stack(containers):
    code = empty("p/ p/a/ p/a/x.py p/a/y.py p/b/ p/b/x.py p/b/y.py")
    rules = linter(f"type=layers\ncontainers={containers}\nlayers=\n (x)\n (y)", code)
    assert rules.refuses("p/b/y.py", "import p.b.x")
    assert not rules.refuses("p/b/y.py", "import p.a.x")
    is_refused = rules.refuses("p/new/y.py", "import p.new.x", empty("p/new/ p/new/x.py"))
    assert is_refused == ("*" in containers)
    assert bool(rules.omitted) == ("**" in containers)


def test_exhaustive():
    contract = "type=layers\ncontainers=p\nlayers=\n a\n b\n"
    rules = linter(contract + "exhaustive=true\nexhaustive_ignores=\n c\n util")
    assert rules.findings() == []
    assert rules.refuses("p/new.py", "")
    assert not rules.refuses("p/a/new.py", "")
    assert not rules.refuses("p/static/page.js", "")
    assert rules.refuses("p/b/x.py", "import p.c", {"p/c.py": "import p.a"})


def test_independence_covers_new_children():
    rules = linter("type=independence\nmodules=p.*")
    assert not rules.refuses("p/a/x.py", "import p.a.y")
    assert not rules.refuses("p/__init__.py", "import p.a")
    assert rules.refuses("p/new.py", "import p.a.y")
    assert rules.refuses("p/a/x.py", "import p", {"p/__init__.py": "import p.c"})


def test_protected():
    rules = linter(
        "type=protected\nprotected_modules=\n p.b\n p.util\n rich\nallowed_importers=p.a"
    )
    assert not rules.refuses("p/a/x.py", "import p.b.x, rich")
    assert not rules.refuses("p/b/x.py", "import p.b.y")
    assert not rules.refuses("p/c.py", "import p.a", {"p/a/__init__.py": "import p.b"})
    assert not rules.refuses("main.py", "import p.b")
    assert rules.refuses("p/__init__.py", "import p.b.x")
    assert rules.refuses("p/b/x.py", "import p.util")
    assert rules.refuses("p/c.py", "import rich.table")


@pytest.mark.parametrize(
    ("keys", "descends"),
    [
        ("", True),
        ("depth=1", True),
        ("depth=0", False),
        ("skip_descendants=p.b", True),
        ("skip_descendants=p.a", False),
        ("skip_descendants=p.*", False),
    ],
)
def test_acyclic_siblings(keys, descends):
    rules = linter(f"type=acyclic_siblings\nancestors=p\n{keys}")
    assert rules.refuses("p/a/x.py", "import p.b.x", {"p/b/y.py": "import p.a.y"})
    assert not rules.refuses("p/c.py", "import p", {"p/__init__.py": "import p.c"})
    assert rules.refuses("p/a/x.py", "import p.a.y", {"p/a/y.py": "import p.a.x"}) == descends


def test_an_ancestor_inside_a_skipped_package_is_judged():
    rules = linter("type=acyclic_siblings\nancestors=\n p\n p.a\nskip_descendants=p.*")
    assert rules.refuses("p/a/x.py", "import p.a.y", {"p/a/y.py": "import p.a.x"})


def test_private_modules():
    code = CODE | empty("p/_top.py p/a/_in/ p/a/_in/x.py p/a/_in/_core.py p/a/__main__.py")
    rules = linter("type=private_modules", code)
    assert rules.findings() == []
    assert not rules.refuses("p/a/sub/z.py", "import p._top, p.a._in.x")
    assert not rules.refuses("p/a/_in/x.py", "import p.a._in._core")
    assert not rules.refuses("p/c.py", "import p.a.__main__\nfrom p.a import _name")
    assert rules.refuses("p/c.py", "import p.a._in.x")
    assert rules.refuses("p/a/x.py", "import p.a._in._core")
    assert rules.refuses("p/c.py", "import p.b._new", {"p/b/_new.py": ""})
    only_b = linter("type=private_modules\npackages_with_private_modules=p.b", code)
    assert not only_b.refuses("p/c.py", "import p.a._in.x")


@pytest.mark.parametrize("folder", ["src", "backend/src"])
def test_a_root_package_is_found_where_it_lies(folder):
    code = {f"{folder}/{path}": "" for path in CODE} | empty("tests/p/")
    rules = linter(A_NOT_B, code)
    assert rules.translation.folders == [f"{folder}/p"]
    assert rules.refuses(f"{folder}/p/a/x.py", "import p.b")


def test_root_packages_in_a_namespace():
    rules = linter(
        "type=forbidden\nsource_modules=ns.a\nforbidden_modules=ns.*.x",
        empty("src/ns/a/ src/ns/b/ src/ns/b/x.py"),
        "root_packages=\n ns.a\n ns.b",
    )
    assert rules.refuses("src/ns/a/__init__.py", "import ns.b.x")
    assert not rules.refuses("src/ns/a/__init__.py", "import ns.b")


TOML = """\
[tool.importlinter]
root_package = "p"

# Billing stands alone.
[[tool.importlinter.contracts]]
name = "A, not B"
type = "forbidden"
source_modules = "p.a"
forbidden_modules = ["p.b"]
broken_contract_guidance = "Send an event."
ignore_imports = [
    # Until the move:
    "p.a.x -> p.b",
    "p.a.y -> p.b",  # für später
]
"""
INI = """\
[importlinter]
root_package = p

; Billing stands alone.
[importlinter:contract:a-not-b]
name = A, not B
type = forbidden
source_modules = p.a
forbidden_modules =
    p.b
broken_contract_guidance = Send an event.
ignore_imports =
    # Until the move:
    p.a.x -> p.b

    # für später
    p.a.y -> p.b
"""
FLAT_TOML = TOML.replace("[tool.importlinter]", "").replace("tool.importlinter.", "")


@pytest.mark.parametrize(
    ("path", "text"),
    [("pyproject.toml", TOML), ("importlinter.toml", FLAT_TOML), ("setup.cfg", INI)],
)
def test_names_and_comments_become_reasons(path, text):
    rules = Translated(CODE | {path: text}, path)
    [rule] = rules.rules
    assert rule["id"] == "a-not-b"
    assert rule["reason"] == "A, not B. Billing stands alone. Send an event."
    assert [each["reason"] for each in rule["except"]] == ["Until the move", "für später"]
    assert rules.refuses("p/a/__init__.py", "import p.b")


def test_a_custom_type_is_omitted_and_an_unknown_setting_noted():
    settings = "root_package=p\ncontract_types=\n forbidden: p.own.Own\ncolour=red"
    assert linter(A_NOT_B, settings=settings).omitted == ["The one"]
    assert "ignores colour" in linter(A_NOT_B, settings=settings).translation.notes[0]
    rules = linter(A_NOT_B + "as_package=true")
    [omission] = rules.translation.omissions
    assert (omission.name, omission.place.line) == ("as_package of The one", 8)
    assert '"as_packages"' in omission.cause
    assert rules.refuses("p/a/x.py", "import p.b")


@pytest.mark.parametrize(
    ("contract", "line", "cause"),
    [
        ("type=forbidden", 3, "source_modules is missing"),
        ("type=independence\nmodules=\n p.a\n p.b*", 8, "a wildcard can only stand for a whole"),
        ("type=layers\nlayers=p.a | p.b : p.c", 6, "cannot have both"),
        ("type=layers\nlayers=p.a\nexhaustive=true", 7, "exhaustive needs containers"),
        ("type=layers\nlayers=\np.a", 7, "indent it"),
        ("type=layers\ntype=layers", 6, "the key type is repeated"),
        ("type=100%", 5, "write %%"),
        ("type=acyclic_siblings\nancestors=p\ndepth=-1", 7, "depth must be a whole number"),
        (A_NOT_B + "as_packages=yes", 8, "as_packages must be true or false"),
        (A_NOT_B + "ignore_imports=p.a > p.b", 8, "package.importer -> package.imported"),
    ],
)
def test_a_fault_has_its_line(contract, line, cause):
    with pytest.raises(InvalidInput) as raised:
        linter(contract)
    assert cause in raised.value.cause
    assert raised.value.line == line


def test_a_missing_root_package_is_a_fault():
    with pytest.raises(InvalidInput, match='line 2: "q": the repository has no such package'):
        linter(A_NOT_B, settings="root_package=q")


@pytest.mark.parametrize("name", ["django  # the web", "django, flask", "django.*"])
def test_a_forbidden_name_that_can_match_nothing_is_only_noted(name):
    rules = linter(f"{A_NOT_B} {name}")
    assert name in rules.translation.notes[0]
    assert not rules.refuses("p/a/x.py", "import django.db")
    assert rules.refuses("p/a/x.py", "import p.b")


def test_a_contract_that_forbids_nothing_is_no_omission():
    rules = linter("type=forbidden\nsource_modules=p.a\nforbidden_modules=")
    assert (rules.omitted, rules.rules) == ([], [])


def test_outside_code_is_forbidden_even_where_python_would_not_find_it():
    code = CODE | empty("far/away/tools/ far/away/tools_kit/")
    rules = linter(A_NOT_B + " tools", code)
    assert rules.findings() == []
    assert rules.refuses("p/a/x.py", "from tools.make import run")
    assert not rules.refuses("p/a/x.py", "import tools_kit")


def test_exhaustive_ignores_has_no_wildcards():
    contract = "type=layers\ncontainers=p\nlayers=a : b : c : util\nexhaustive=true"
    assert linter(contract + "\nexhaustive_ignores=*").refuses("p/new.py", "")


def test_root_packages_in_folders_that_no_manifest_names():
    code = empty("apps/web/ libs/stock/")
    rules = linter("type=layers\nlayers=\n web\n stock", code, "root_packages=\n web\n stock")
    assert rules.refuses("libs/stock/x.py", "import web")
    assert rules.translation.python_path == ["apps", "libs"]


def test_a_root_package_with_no_init_file_is_still_a_package():
    rules = linter(A_NOT_B + " redis", empty("p/a/p.py p/a/redis.py p/b/y.py"))
    assert rules.refuses("p/a/x.py", "from p.b import y")
    assert rules.refuses("p/a/x.py", "import redis")


@pytest.mark.parametrize("external", [False, True])
def test_a_star_matches_outside_packages_only_if_those_are_included(external):
    settings = f"root_package=p\ninclude_external_packages={external}"
    rules = linter("type=forbidden\nsource_modules=p.a\nforbidden_modules=*", settings=settings)
    assert rules.refuses("p/a/x.py", "import os") == external
    assert rules.refuses("p/a/x.py", "import p.b")

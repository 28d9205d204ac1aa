import itertools
import random
from fnmatch import fnmatchcase

import pytest
from translating import Translated, empty

from archline.canonical.base.errors import ArchlineError
from archline.checker.peers.tach.patterns import common

CODE = empty("p/ p/a/ p/a/x.py p/a/y.py p/b/ p/b/x.py p/b/y.py p/c.py p/loose.py")
TYPE_ONLY = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import p.b"
A_ALONE = {"p.a": "depends_on=[]", "p.b": ""}


def tach(modules, settings="", code=CODE):
    """`modules` gives the keys of each path. `settings` may end in tables."""
    tables = [f'[[modules]]\npath="{path}"\n{keys}' for path, keys in modules.items()]
    return Translated(code | {"tach.toml": "\n".join([settings, *tables])}, "tach.toml")


def interface(*keys):
    return "\n".join(["[[interfaces]]", *keys, ""])


def test_depends_on_limits_direct_imports_of_modules():
    rules = tach({"p.a": 'depends_on=["p.b"]', "p.b": "", "p.c": "depends_on=[]"})
    assert rules.findings() == []
    assert not rules.refuses("p/a/x.py", "import p.b.x, p.a.y, os", {"p/b/x.py": "import p.c"})
    assert rules.refuses("p/a/tests/test_x.py", "import p.c")
    assert rules.refuses("p/c.py", "def f():\n    from .b import x")


def test_a_declared_child_is_no_part_of_its_parent():
    rules = tach({"p.a": "depends_on=[]", "p.a.x": "", "p.c": 'depends_on=["p.a"]'})
    assert not rules.refuses("p/c.py", "import p.a.y")
    assert rules.refuses("p/c.py", "from p.a import x")
    assert rules.refuses("p/a/y.py", "import p.a.x")
    assert not rules.refuses("p/a/x.py", "import p.c")


def test_a_glob_makes_a_module_of_each_match_also_tomorrow():
    rules = tach({"p.*": 'depends_on=["p.b"]', "p.c": 'depends_on=["p.{a,loose}"]'})
    assert rules.findings() == []
    assert not rules.refuses("p/a/x.py", "import p.a.y, p.b.x")
    assert not rules.refuses("p/c.py", "import p.a")
    assert rules.refuses("p/c.py", "import p.b")
    assert rules.refuses("p/new.py", "import p.a")
    assert rules.refuses("p/a/x.py", "import p.new", {"p/new.py": ""})


def test_a_double_star_includes_the_package_itself():
    rules = tach({"p.b.**": "depends_on=[]", "p.a": 'depends_on=["p.b.**"]'})
    assert not rules.refuses("p/a/x.py", "import p.b, p.b.x")
    assert rules.refuses("p/b/x.py", "import p.b.y")
    assert rules.refuses("p/b/x.py", "import p.b")


def test_paths_declares_separate_modules():
    rules = tach({}, '[[modules]]\npaths=["p.a", "p.b"]\ndepends_on=[]')
    assert rules.refuses("p/b/x.py", "import p.a")


@pytest.mark.parametrize("treatment", ["ignore", "allow", "dependenciesonly", "forbid"])
def test_files_in_no_module(treatment):
    rules = tach(A_ALONE, f'root_module="{treatment}"')
    assert rules.refuses("p/a/x.py", "import p.loose") == (treatment != "ignore")
    assert rules.refuses("main.py", "import p.a") == (treatment != "ignore")
    assert not rules.refuses("main.py", "import p.loose")


def test_the_root_module_can_be_declared():
    modules = {"<root>": 'depends_on=["p.a"]', "p.a": 'depends_on=["<root>"]', "p.b": ""}
    rules = tach(modules, 'root_module="allow"')
    assert not rules.refuses("p/c.py", "import p.a", {"p/a/x.py": "import p.loose"})
    assert rules.refuses("p/c.py", "import p.b")
    assert not tach(modules).refuses("p/c.py", "import p.b")


LAYERED = {
    "p.a": 'layer="top"\ndepends_on=[]\ncannot_depend_on=["p.c"]\nutility=true',
    "p.b": 'layer="middle"\ndepends_on=["p.a"]',
    "p.c": 'layer="low"',
    "p.loose": 'layer="middle"',
}


def test_layers_are_judged_first():
    rules = tach(LAYERED, 'layers=["top", "middle", "low"]')
    assert not rules.refuses("p/a/x.py", "import p.b, p.c")
    assert rules.refuses("p/b/x.py", "import p.a")
    assert rules.refuses("p/b/x.py", "import p.loose")
    assert not rules.refuses("p/loose.py", "import p.b")


def test_a_closed_layer_cannot_be_skipped():
    rules = tach(LAYERED, 'layers=["top", {name="middle", closed=true}, "low"]')
    assert rules.refuses("p/a/x.py", "import p.c")
    assert not rules.refuses("p/a/x.py", "import p.b", {"p/b/x.py": "import p.c"})


def test_layers_explicit_depends_on():
    rules = tach(LAYERED, 'layers=["top", "middle", "low"]\nlayers_explicit_depends_on=true')
    assert rules.refuses("p/a/x.py", "import p.b")
    assert not rules.refuses("p/loose.py", "import p.c")


def test_a_utility_is_open_to_all_but_cannot_depend_on():
    forbidding = 'depends_on=["p.c"]\ncannot_depend_on=["p.c"]'
    rules = tach({"p.a": "depends_on=[]", "p.b": forbidding, "p.c": "utility=true"})
    assert not rules.refuses("p/a/x.py", "import p.c")
    assert rules.refuses("p/b/x.py", "import p.c")


def test_an_unchecked_module_is_free_only_as_an_importer():
    modules = {"p.a": 'layer="top"\ndepends_on=[]', "p.c": "depends_on=[]"}
    modules["p.b"] = 'layer="low"\ndepends_on=[]\nunchecked=true'
    rules = tach(modules, 'layers=["top", "low"]\n' + interface("expose=[]"))
    assert not rules.refuses("p/b/x.py", "import p.a.x, p.c")
    assert rules.refuses("p/c.py", "import p.b")


def test_a_deprecated_dependency_warns():
    rules = tach({"p.a": 'depends_on=[{path="p.b", deprecated=true}]', "p.b": ""})
    assert rules.warns("p/a/x.py", "import p.b")


def test_exact_reports_an_unused_dependency():
    modules = {"p.a": 'depends_on=["p.b"]', "p.b": "", "p.c": "utility=true"}
    rules = tach(modules, "exact=true")
    assert [each["code"] for each in rules.findings()] == ["RULE_UNMATCHED"]
    assert rules.findings({"p/a/x.py": "import p.b"}) == []


@pytest.mark.parametrize(
    ("statement", "is_refused"),
    [
        ("import p.b", False),
        ("from p import b", False),
        ("from p.b import x, get_all", False),
        ("from p.b import xy", True),
        ("from p.b.x import thing", True),
        ("import p.b.y", True),
        ("from p.b import *", True),
        ("import p.c", False),
    ],
)
def test_an_interface_exposes_whole_names(statement, is_refused):
    rules = tach({"p.*": ""}, interface('expose=["x", "get_.*"]', 'from=["p.b"]'))
    assert rules.refuses("p/a/x.py", statement) == is_refused
    assert not rules.refuses("p/b/new.py", statement)


def test_an_interface_with_no_from_covers_tomorrows_module():
    rules = tach({"p.*": ""}, interface('expose=["api"]'))
    assert rules.refuses("p/c.py", "from p.new import secret", {"p/new.py": ""})
    assert rules.omitted == []
    assert tach({"p.*": ""}, interface("expose=[]", 'from=[".*_api"]')).omitted


@pytest.mark.parametrize("is_exclusive", [False, True])
def test_interfaces_add_up_unless_one_is_exclusive(is_exclusive):
    for_all = interface('expose=["x"]', 'from=["p.b"]')
    exclusive = f"exclusive={str(is_exclusive).lower()}"
    for_a = interface('expose=["y"]', 'from=["p.b"]', 'visibility=["p.a"]', exclusive)
    rules = tach({"p.*": ""}, for_all + for_a)
    assert not rules.refuses("p/a/x.py", "import p.b.y")
    assert rules.refuses("p/a/x.py", "import p.b.x") == is_exclusive
    assert rules.refuses("p/c.py", "import p.b.y")
    assert not tach({"p.*": ""}, for_a).refuses("p/c.py", "import p.b.x")


def test_strict_exposes_all():
    code = CODE | {"p/b/__init__.py": '__all__ = ["Cart"]'}
    rules = tach({"p.a": "", "p.b": "strict=true"}, code=code)
    assert not rules.refuses("p/a/x.py", "from p.b import Cart")
    assert rules.refuses("p/a/x.py", "from p.b import Item")


def test_a_domain_names_modules_from_its_folder():
    domain = '[root]\ndepends_on=["x"]\n[[modules]]\npath="x"\ndepends_on=["//p.c"]\n'
    domain += interface('expose=["Cart"]', 'from=["<domain_root>"]')
    rules = tach({"p.c": ""}, code=CODE | {"p/a/tach.domain.toml": domain})
    assert not rules.refuses("p/a/y.py", "import p.a.x", {"p/a/x.py": "import p.c"})
    assert rules.refuses("p/a/y.py", "import p.c")
    assert rules.refuses("p/c.py", "from p.a import Item")


def test_a_fault_in_a_domain_names_that_file():
    with pytest.raises(ArchlineError, match=r"p/a/tach\.domain\.toml:2: utility must be true"):
        tach(A_ALONE, code=CODE | {"p/c/x.py": "", "p/a/tach.domain.toml": "[root]\nutility=1"})


def test_source_roots_start_at_the_config():
    config = '[tool.tach]\nsource_roots=["s*"]\nmodules=[{paths=["p.a", "p.b"], depends_on=[]}]'
    files = {f"api/src/{path}": "" for path in CODE} | {"api/pyproject.toml": config}
    assert Translated(files, "api/pyproject.toml").refuses("api/src/p/a/x.py", "import p.b")


def test_imports_between_projects_are_skipped_as_tach_does_and_the_user_is_told():
    code = empty("one/src/a/ one/src/b/ two/src/c/ one/pyproject.toml two/pyproject.toml")
    rules = tach({"a": "depends_on=[]", "b": "", "c": ""}, 'source_roots=["*/src"]', code)
    assert rules.refuses("one/src/a/x.py", "import b")
    assert not rules.refuses("one/src/a/x.py", "import c")
    assert "several projects" in rules.translation.notes[0]


def test_exclude_matches_at_any_depth_and_an_excluded_folder_still_belongs_to_its_module():
    rules = tach(A_ALONE, 'exclude=["tests", "p/b/y.py"]')
    assert not rules.refuses("p/a/tests/x.py", "import p.b")
    assert not rules.refuses("p/a/x.py", "import p.b.y")
    assert rules.refuses("p/a/x.py", "import p.b.tests", empty("p/b/tests/"))


def test_a_glob_makes_no_module_of_an_excluded_folder():
    rules = tach({"p.*": "depends_on=[]"}, 'exclude=["tests"]', CODE | empty("p/tests/ p/b/tests/"))
    assert not rules.refuses("p/a/x.py", "import p.tests")
    assert rules.refuses("p/a/x.py", "import p.b.tests")


def test_type_only_imports_are_skipped_by_default():
    assert not tach(A_ALONE).refuses("p/a/x.py", TYPE_ONLY)
    assert tach(A_ALONE, "ignore_type_checking_imports=false").refuses("p/a/x.py", TYPE_ONLY)


def test_local_imports():
    local = "def f():\n    import p.b"
    assert tach(A_ALONE, '[rules]\nlocal_imports="off"').findings({"p/a/x.py": local}) == []
    warning = tach(A_ALONE, '[rules]\nlocal_imports="warn"')
    assert warning.warns("p/a/x.py", local)
    assert warning.refuses("p/a/x.py", "import p.b")


def test_tach_ignore_keeps_working():
    assert not tach(A_ALONE).refuses("p/a/x.py", "import p.b  # tach-ignore")
    keys = 'require_ignore_directive_reasons="error"\nunused_ignore_directives="error"'
    rules = tach(A_ALONE, f"[rules]\n{keys}")
    assert not rules.refuses("p/a/x.py", "# tach-ignore(for now)\nimport p.b")
    assert rules.refuses("p/a/x.py", "import p.b  # tach-ignore")
    assert rules.refuses("p/a/x.py", "import p.a.y  # tach-ignore(for now)")
    assert not rules.refuses("p/a/x.py", "import yaml  # tach-ignore")


def test_what_only_check_external_refuses_is_a_warning():
    rules = tach(
        {"p.a": 'depends_on_external=["rich"]', "p.b": 'cannot_depend_on_external=["rich"]'}
    )
    assert rules.findings({"p/a/x.py": "import os, rich.table", "p/b/x.py": "import yaml"}) == []
    assert rules.warns("p/a/x.py", "import yaml")
    assert rules.warns("p/b/x.py", "import rich")


def test_checks_of_the_config_alone_make_a_note_and_no_rule():
    rules = tach(
        {"p.a": "visibility=[]", "p.b": "", "p.c": "depends_on=[]"},
        "forbid_circular_dependencies=true",
    )
    assert not rules.refuses("p/a/x.py", "import p.b.x", {"p/b/x.py": "import p.a.x"})
    assert (len(rules.translation.notes), rules.omitted) == (2, [])


def test_what_cannot_be_translated_is_named():
    settings = 'include_string_imports=true\nexcat=true\n[plugins.django]\nsettings_module="s"\n'
    settings += interface("expose=['\\p{L}']", 'from=["p.b"]', 'data_types="primitive"')
    assert tach({"p.a": 'layer="ui"'}, settings).omitted == [
        "excat",
        "include_string_imports",
        "plugins.django",
        "data_types of the interface of p.b",
        "layer of p.a",
        "the interface of p.b",
    ]


def test_a_comment_becomes_the_reason():
    [rule] = tach({"p.a": "# Pure logic.\ndepends_on=[]"}).rules
    assert (rule["id"], rule["reason"]) == ("p.a", "Pure logic.")


def test_the_matrix_of_500_modules_stays_small_and_means_the_same():
    modules = {"p": ""}
    for number in range(500):
        layer = ("top", "low")[number % 2]
        modules[f"p.m{number}"] = f'layer="{layer}"\ndepends_on=["p", "p.m{(number + 2) % 500}"]'
    code = empty("p/") | {f"p/m{number}.py": "" for number in range(500)}
    rules = tach(modules, 'layers=["top", "low"]', code)
    assert len(rules.text) < 250_000
    assert not rules.refuses("p/m0.py", "import p, p.m2, p.m7")
    assert rules.refuses("p/m0.py", "import p.m4")
    assert rules.refuses("p/m1.py", "import p.m0")


def _matches(pattern, name):
    if pattern[:1] == ("**",):
        return any(_matches(pattern[1:], name[skip:]) for skip in range(len(name) + 1))
    if not pattern or not name:
        return pattern == name
    return fnmatchcase(name[0], pattern[0]) and _matches(pattern[1:], name[1:])


def test_what_two_globs_have_in_common_agrees_with_trying_every_name():
    chance = random.Random(1)
    pieces = ["a", "ab", "*", "**", "a*", "*b", "?b", "*a*"]
    names = [
        name
        for length in (1, 2, 3)
        for name in itertools.product(["a", "b", "ab", "bab"], repeat=length)
    ]
    for _ in range(300):
        one, other = (tuple(chance.choices(pieces, k=chance.randint(1, 3))) for _ in range(2))
        for name in names:
            is_common = any(_matches(pattern, name) for pattern in common(one, other))
            assert is_common == (_matches(one, name) and _matches(other, name)), (one, other, name)


def test_source_roots_that_no_manifest_names():
    code = empty("apps/web.py libs/stock/")
    rules = tach({"stock": "depends_on=[]", "web": ""}, 'source_roots=["apps", "libs"]', code)
    assert rules.refuses("libs/stock/x.py", "import web")
    assert rules.translation.python_path == ["apps", "libs"]


def test_an_exclude_that_starts_with_a_dot_folder_excludes_nothing():
    assert tach(A_ALONE, 'exclude=["./p/a"]').refuses("p/a/x.py", "import p.b")


def test_a_path_with_a_slash_is_no_module():
    rules = tach(A_ALONE | {"p/c": "depends_on=[]"})
    assert not rules.refuses("p/c.py", "import p.b")
    assert '"p/c" is no dotted name' in rules.translation.notes[0]


def test_a_module_that_is_not_there_may_be_declared_twice():
    rules = tach(A_ALONE | {"p.gone": ""}, '[[modules]]\npath="p.gone"')
    assert rules.refuses("p/a/x.py", "import p.b")


def test_a_domain_declares_nothing_outside_itself():
    domain = '[[modules]]\npath="//p.c"\ndepends_on=[]\n' + interface("expose=[]", 'from=["//p.b"]')
    modules = {"p.a": "", "p.b": "depends_on=[]"}
    rules = tach(modules, code=CODE | {"p/a/tach.domain.toml": domain})
    assert not rules.refuses("p/c.py", "import p.b")
    assert not rules.refuses("p/a/x.py", "from p.b import thing")
    assert len(rules.translation.notes) == 2


def test_a_bare_double_star_matches_only_the_top_level():
    rules = tach({"**": "depends_on=[]"}, code=CODE | empty("q/"))
    assert not rules.refuses("p/a/x.py", "import p.b")
    assert rules.refuses("p/a/x.py", "import q")
    assert tach({"p.c": 'depends_on=["**"]', "p.a": ""}).refuses("p/c.py", "import p.a")


def test_a_star_after_a_double_star_makes_a_module_of_each_file():
    assert tach({"p.**.*": "depends_on=[]"}).refuses("p/a/x.py", "import p.a.y")


def test_an_unused_ignore_needs_its_reason_too():
    rules = tach(A_ALONE, '[rules]\nrequire_ignore_directive_reasons="error"')
    assert rules.refuses("p/a/x.py", "import p.a  # tach-ignore")
    assert rules.warns("p/a/x.py", "import p.a  # tach-ignore(why)")


def test_no_ignore_holds_while_unused_ones_are_not_looked_for():
    rules = tach(A_ALONE, '[rules]\nunused_ignore_directives="off"')
    assert rules.refuses("p/a/x.py", "import p.b  # tach-ignore")
    assert "obeys no" in rules.translation.notes[0]


@pytest.mark.parametrize(
    "exposed", ["*Cart", "Big.**", "(?i)bigcart", "(?<size>Big)Cart", "[[:alpha:]]+", "B.*+t"]
)
@pytest.mark.parametrize("of", ["*", "p.**"])
def test_expressions_are_read_as_rust_reads_them(exposed, of):
    rules = tach({"p.a": "", "p.b": ""}, interface(f'expose=["{exposed}"]', f'from=["{of}"]'))
    assert rules.omitted == []
    assert not rules.refuses("p/a/x.py", "from p.b import BigCart")
    assert rules.refuses("p/a/x.py", "from p.b import _hidden")


@pytest.mark.parametrize("exposed", [r"\p{Lu}", "[a-z&&[^x]]", "(?x)a b"])
def test_an_expression_that_only_rust_can_read_is_omitted(exposed):
    assert tach(A_ALONE, interface(f"expose=['{exposed}']")).omitted


def test_exact_asks_for_a_use_of_the_root_too():
    rules = tach({"p.a": 'depends_on=["<root>"]'}, 'exact=true\nroot_module="allow"')
    assert not rules.refuses("p/a/x.py", "import p.loose")
    assert rules.refuses("p/a/x.py", "")


def test_a_folder_with_no_init_file_hides_no_module_of_the_source_root():
    code = empty("app/a/x.py app/a/app.py app/b/y.py")
    rules = tach({"app.a": "depends_on=[]", "app.b": ""}, code=code)
    assert rules.refuses("app/a/x.py", "from app.b import y")


def test_a_source_root_may_be_missing():
    assert tach(A_ALONE, 'source_roots=[".", "gone"]').findings() == []

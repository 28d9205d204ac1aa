"""The files that `archline status` finds worth a look."""

import pytest

from archline.checker.views.notable_files import Hub, ReExport, Stray, notable_files
from archline.checker.views.re_exports import only_re_exports
from support import graph, judged


def held(sources):
    nodes = [{"id": name, "refs": [name]} for name in "abc"]
    diagram = graph(*nodes, archline={"reconcile": True})
    return {"a.graph.json": diagram, **{f"{name}/__init__.py": "" for name in "abc"}, **sources}


def notable(sources, commits=()):
    return notable_files(judged(held(sources)), commits)


def test_a_hub_has_many_users_and_many_commits_of_its_own():
    sources = {f"a/{at}.py": "import b.busy, b.calm\n" for at in "vwxyz"}
    sources |= {f"a/test_{at}.py": "import b.tested\n" for at in "vwxyz"}
    sources |= dict.fromkeys(["b/busy.py", "b/calm.py", "b/tested.py"], "x = 1\n")
    sweep = ["b/calm.py", *map(str, range(50))]
    commits = [["b/busy.py", "b/tested.py"], sweep] * 5
    assert notable(sources, commits).hubs == [Hub("b/busy.py", users=5, commits=5)]


def test_hubs_come_from_git(repo):
    repo.commit(held({f"a/{at}.py": "import b.busy\n" for at in "vwxyz"}))
    for number in range(5):
        repo.commit({"b/busy.py": f"x = {number}\n"})
    assert "b/busy.py: 5 users, 5 commits" in repo.archline("status").stdout


def test_go_is_taken_by_the_package():
    sources = {f"a/{at}.go": 'package a\nimport "m/b"\n' for at in "vwxyz"}
    sources |= {"go.mod": "module m\n", "b/x.go": "package b\n", "b/y.go": "package b\n"}
    sources |= {"c/x.go": "package c\n", "a/u.go": 'package a\nimport "m/c"\n'}
    found = notable(sources, [["b/x.go", "b/y.go"]] * 5)
    assert (found.hubs, found.strays) == ([Hub("b/*.go", users=5, commits=5)], [])


def test_a_packages_way_in_comes_after_other_re_exports():
    sources = {
        "a/x.py": "from b import thing\nfrom c.old import thing\nprint(thing)\n",
        "b/__init__.py": "from .real import thing\n",
        "b/real.py": "thing = 1\n",
        "c/old.py": "from b.real import thing\n",
    }
    assert notable(sources).re_exports == [
        ReExport("c/old.py", users=1, is_front=False),
        ReExport("b/__init__.py", users=1, is_front=True),
    ]


@pytest.mark.parametrize(
    ("name", "text", "more"),
    [
        ("a.py", '"""Doc."""\n# c\nfrom .b import (\n  c,\n)\n__all__ = ["c"]\n', "c()\n"),
        ("a.py", "from __future__ import annotations\nfrom . import b as c\n", "x = 1\n"),
        ("a.ts", "/* c */ export * from './b';\nexport type { C } from \"./c\"\n", "let x\n"),
        ("a.JS", "import b, { c } from './b'\nexport { c }\nexport default b\n", "b.use(c)\n"),
        ("a.rs", "#![deny(x)]\nmod b;\npub use b::{C, D};\n", "fn main() {}\n"),
        ("a.dart", "library a;\nexport 'b.dart' show B;\n", "class A {}\n"),
        ("a.zig", 'pub const B = @import("b.zig").B;\n', "pub fn a() void {}\n"),
        ("a.lua", '-- c\nreturn require("b")\n', ".new()\n"),
    ],
)
def test_telling_a_file_that_only_re_exports(name, text, more):
    def verdict(content):
        return only_re_exports(judged({name: content}).project, name)

    assert verdict(text)
    assert verdict("\ufeff" + text.replace("\n", "\r\n"))
    assert not verdict(text + more)
    assert not verdict("")


STRAY = {"a/user.py": "import b.stray\n", "b/stray.py": "x = 1\n"}


def test_a_file_whose_one_user_is_in_another_node():
    with_test = STRAY | {"b/test_stray.py": "import b.stray\n"}
    assert notable(with_test).strays == [Stray("b/stray.py", "b", "a/user.py", "a")]


@pytest.mark.parametrize(
    "more",
    [
        pytest.param({"b/other.py": "import b.stray\n"}, id="a second user"),
        pytest.param({"b/stray.py": "import b.own\n", "b/own.py": ""}, id="it needs its node"),
        pytest.param({"b/stray.py": "import c\n"}, id="it would bring a dependency"),
        pytest.param(
            {"a/user.py": "import b.stray, b.x, b.y\n", "b/x.py": "", "b/y.py": ""}, id="a registry"
        ),
        pytest.param(
            {
                **dict.fromkeys(["b/x.py", "b/y.py"], ""),
                "a/user.py": "import b.stray, b.x, b.y\n",
                "c/user.py": "import b.x, b.y\n",
            },
            id="its user needs most of the node",
        ),
        pytest.param({f"b/plugin{at}.py": "" for at in range(9)}, id="among plugins"),
    ],
)
def test_a_file_that_is_at_home(more):
    assert notable(STRAY | more).strays == []

import pytest
from scanning import scanner_of

from support import as_bytes, links, scanned

GAME = {
    "project.godot": '[autoload]\nmusic="*res://music.gd"\nQuiet="res://quiet.gd"\n'
    'Menu="*uid://m1"\n[input]\nJump="*res://music.gd"\n',
    "music.gd": "",
    "quiet.gd": "",
    "ui/menu.tscn": '[gd_scene format=3 uid="uid://m1"]\n',
    "items/light.gd": "@tool\nextends Node\nclass_name Lantern\n",
    "items/light.gd.uid": "uid://l1\n",
}
LIGHT = "items/light.gd"


def targets(text, path="world/a.gd", **others):
    return [target for _, _, target in links(path, GAME | others | {path: text})]


@pytest.mark.parametrize(
    "text",
    [
        'extends "res://items/light.gd".Flame',
        "class A extends '../items/light.gd':\n\tpass",
        'const A = preload(\n\t"../items/light.gd",\n)',
        'var a = load("items/light.gd")',
        'var a = ResourceLoader.load("res://items/light.gd", "Script")',
        'const A: String = "res://items/light.gd"\nvar a = load(A)',
        'const A = preload("uid://l1")',
        "extends Lantern",
        "var a: Array[Lantern]",
        "func f(a := g(1, Lantern), b = 2):\n\tpass",
        "func f(Lantern):\n\tpass\nfunc g(a):\n\treturn a is Lantern",
        'var a = "%s" % Lantern.NAME',
        'var a = "%s" %Lantern.NAME',
        "func f():\n\tvar a = 1.\n\tLantern.light()",
        "enum Kind {Lantern}\nvar a = Lantern.new()",
    ],
)
def test_each_way_to_reach_a_script(text):
    assert targets(text) == [LIGHT]


@pytest.mark.parametrize(
    "text",
    [
        "var a = $Lantern/Lantern.b + %Lantern.c + $%Lantern.d",
        "var a = b.Lantern",
        "var a = {Lantern = 1}",
        "enum {Torch, Lantern}\nvar a = Lantern",
        "var a = Lantern.new()\nclass Lantern:\n\tpass",
        "func f(music):\n\tmusic.play()",
        "func f():\n\tfor music in []:\n\t\tmusic.play()",
        "var a = Quiet.b + Jump.c",
        'var a = "res://items/light.gd"',
        'var a = config.load("res://items/light.gd")',
        'var a = load("res://items/%s.gd" % b)',
        'const A = "res://items/" + B\nvar a = load(A)',
        'var a = load("user://save.tres")',
        'func f():\n\tScenes.change_scene("main_menu")',
        'var a = load("res://words.fr.translation")',
    ],
)
def test_what_only_looks_like_a_link(text):
    assert targets(text) == []


def test_autoloads_are_reached_by_name_and_by_node():
    text = 'var a = [music.volume, Menu.size, get_node("/root/Quiet/Child")] # $/root/Jump'
    assert targets(text) == ["music.gd", "ui/menu.tscn", "quiet.gd"]


def test_an_inherited_member_hides_a_global_name():
    bases = {"b.gd": "class_name B\nvar music\n", "c.gd": "extends B\n"}
    assert targets('extends "res://c.gd"\nvar a = music', **bases) == ["c.gd"]


def test_a_target_is_cited_once_and_is_deferred_only_if_nothing_needs_it_sooner():
    text = (
        "func f():\n"
        '\tload("res://items/light.gd")\n'
        '\tget_tree().change_scene_to_file("res://ui/menu.tscn")\n'
        "\treturn [Lantern.new(),\n\t\tLantern]\n"
    )
    scanner = scanner_of({path: as_bytes(each) for path, each in (GAME | {"a.gd": text}).items()})
    found = [(each.line, scanner.is_deferred(each)) for each in scanner.imports_of("a.gd")]
    assert found == [(3, True), (4, False)]


def test_a_scene_links_to_its_resources_and_falls_back_on_their_ids():
    scene = (
        "[gd_scene format=3]\n"
        '[ext_resource type="Script" uid="uid://l1" path="res://old/light.gd" id="1"]\n'
        '[ext_resource path="res://music.gd" type="Script" id=2]\n'
        '[ext_resource path="res://gone.png" id=3]\n'
        '[node name="A" instance_placeholder="res://ui/menu.tscn"]\n'
        'text = "\n[ext_resource path=\\"res://quiet.gd\\"]"\n'
    )
    assert links("a.tscn", GAME | {"a.tscn": scene}) == [
        (2, "file", LIGHT),
        (3, "file", "music.gd"),
        (4, "unresolved", "res://gone.png"),
        (5, "file", "ui/menu.tscn"),
    ]


def test_projects_keep_their_names_apart():
    other = {"demo/project.godot": "", "demo/music.gd": ""}
    text = 'var a = [Lantern, music, preload("res://music.gd")]'
    assert targets(text, "demo/a.gd", **other) == ["demo/music.gd"]


def test_a_class_name_that_is_declared_twice_is_unresolved_unless_godot_ignores_one():
    files = GAME | {"a.gd": "extends Lantern", "old/b.gd": "class_name Lantern"}
    assert links("a.gd", files) == [(1, "unresolved", "Lantern")]
    assert links("a.gd", files | {"old/.gdignore": ""}) == [(1, "file", LIGHT)]


def test_a_class_counts_though_its_file_is_named_like_a_test():
    assert targets("var a: Tube", **{"test_tube.gd": "class_name Tube"}) == ["test_tube.gd"]


def test_an_unknown_uid_is_unresolved_unless_a_binary_file_may_have_it():
    assert targets('var a = load("uid://x")') == ["uid://x"]
    assert targets('var a = load("uid://x")', **{"b.scn": ""}) == []


def test_an_add_on_without_a_project_is_rooted_above_addons():
    files = {"p/addons/x/a.gd": 'extends "res://addons/x/b.gd"', "p/addons/x/b.gd": ""}
    assert links("p/addons/x/a.gd", files) == [(1, "file", "p/addons/x/b.gd")]


def test_a_broken_project_file_is_reported():
    [fault] = scanned({"project.godot": '[autoload]\nA="*res', "a.gd": "var a = A"}).unreadable
    assert fault == ("project.godot", 2, "a string is never closed")


def test_an_id_is_read_from_a_sidecar_in_utf_16():
    saved = {f"{LIGHT}.uid": "uid://l1\r\n".encode("utf-16")}
    assert targets('preload("uid://l1")', **saved) == [LIGHT]

import pytest
from moving import moved

from archline.checker.refactor.moving.move import CannotMove

MOLE = "actors/mole.gd"
GAME = {"project.godot": "config_version=5\n", MOLE: "class_name Mole\n"}


def refusal(files, source, destination):
    with pytest.raises(CannotMove) as raised:
        moved(files, source, destination)
    return str(raised.value)


def test_each_path_keeps_its_style_and_all_else_stays():
    text = (
        'extends "res://{0}"\r\n'
        "# res://actors/mole.gd\r\n"
        "const A = preload('../{0}')\r\n"
        'const PATH = "res://{0}"\r\n'
        'var hint = "see res://actors/mole.gd"\r\n'
        'var b = [load(PATH), load("{0}"), Mole]\r\n'
    )
    files = GAME | {"world/map.gd": text.format(MOLE)}
    assert moved(files, MOLE, "beasts/rat.gd") == {"world/map.gd": text.format("beasts/rat.gd")}


def test_the_relative_paths_of_a_moved_script_are_rewritten():
    text = 'const A = preload("./{}paw.png")\nconst B = preload("res://actors/paw.png")\n'
    files = GAME | {MOLE: text.format(""), "actors/paw.png": ""}
    assert moved(files, MOLE, "mole.gd") == {"mole.gd": text.format("actors/")}


def test_scenes_resources_and_settings_follow_a_folder():
    texts = {
        "project.godot": '; res://actors/mole.gd\n[autoload]\nBoss="*res://{0}/mole.gd"\n'
        '[file_customization]\nfolder_colors={{\n"res://{0}/": "red"\n}}\n',
        "main.tscn": '[ext_resource type="Script" path="res://{0}/mole.gd" id="1"]\n'
        '[node name="A"]\nskin = "res://{0}/paw.png"\ntext = "see res://actors/mole.gd"\n',
        "stats.tres": '[ext_resource path="{0}/mole.gd" type="Script" id=1]\n',
        "export_presets.cfg": 'export_files=PackedStringArray("res://{0}/mole.gd")\n',
        "fur.gdshader": '#include "res://{0}/hair.gdshaderinc"\n',
    }
    files = GAME | {path: text.format("actors") for path, text in texts.items()}
    files |= {"actors/paw.png": "", "actors/hair.gdshaderinc": ""}
    expected = {path: text.format("world/beasts") for path, text in texts.items()}
    assert moved(files, "actors", "world/beasts") == expected


def test_a_path_in_a_plain_string_stays_and_is_pointed_out(repo):
    text = f'var beasts = ["res://{MOLE}"]\n'
    repo.write(GAME | {"a.gd": text})
    repo.git("add", ".")
    done = repo.archline("move", MOLE, "rat.gd")
    assert f"a.gd:1: a string still holds res://{MOLE}" in done.output
    assert (repo.root / "a.gd").read_text() == text


def test_a_uid_needs_no_change():
    files = GAME | {f"{MOLE}.uid": "uid://b1\n", "a.gd": 'const A = preload("uid://b1")\n'}
    assert moved(files, MOLE, "rat.gd") == {}


def test_an_asset_takes_its_import_settings_along():
    files = GAME | {"a.png": "", "a.png.import": '[deps]\nsource_file="res://a.png"\n'}
    assert moved(files, "a.png", "art/b.png") == {
        "art/b.png.import": '[deps]\nsource_file="res://art/b.png"\n'
    }


def test_a_plugin_keeps_its_script():
    files = GAME | {"addons/a/plugin.cfg": '[plugin]\nscript="p.gd"\n', "addons/a/p.gd": ""}
    assert moved(files, "addons/a/p.gd", "addons/a/editor/p.gd") == {
        "addons/a/plugin.cfg": '[plugin]\nscript="editor/p.gd"\n'
    }


def test_a_whole_project_moves_unchanged_and_leaves_another_alone():
    project = GAME | {"a.gd": f'extends "res://{MOLE}"\n'}
    files = {f"{root}/{path}": text for root in ("one", "two") for path, text in project.items()}
    assert moved(files, "one", "games/one") == {}
    assert list(moved(files, f"one/{MOLE}", "one/rat.gd")) == ["one/a.gd"]
    assert "would not be in its Godot project" in refusal(files, f"one/{MOLE}", "two/rat.gd")


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("a.gd", '\nvar a = load("res://actors/%s.gd" % b)\n', "a.gd:2: it builds paths"),
        ("a.gd", 'var a = load("res://actors/" + b)\n', "a.gd:1: it builds paths"),
        ("a.tscn", f'script/source = "extends \\"res://{MOLE}\\"\n"\n', "built-in code"),
        ("a.scn", f"RSRC\0\x15res://{MOLE}\0", "a.scn is binary"),
    ],
)
def test_what_cannot_be_rewritten_is_refused(path, text, cause):
    assert cause in refusal(GAME | {path: text}, "actors", "beasts")

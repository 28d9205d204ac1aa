import sys

import pytest

from archline.canonical.base.registry import Registry

FILES = {
    "__init__.py": "",
    "pear.py": "COLOUR = 'green'",
    "apple.py": "COLOUR = 'red'",
    "_shared.py": "",
    "an editor's copy.py": "",
    "notes.txt": "",
    "plum/__init__.py": "",
    "plum/skin.py": "COLOUR = 'purple'",
}


@pytest.fixture(autouse=True)
def package(tmp_path, monkeypatch):
    for name, text in FILES.items():
        path = tmp_path / "fruit" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    yield
    for name in imported():
        del sys.modules[name]


def imported():
    return sorted(name for name in sys.modules if name.partition(".")[0] == "fruit")


def test_the_public_modules_of_the_folder_count_in_alphabetical_order():
    assert list(Registry("fruit", "COLOUR").items()) == [("apple", "red"), ("pear", "green")]


def test_only_a_module_that_is_looked_up_is_imported():
    registry = Registry("fruit", "COLOUR")
    assert "apple" in registry
    assert len(registry) == 2
    assert registry["pear"] == "green"
    assert imported() == ["fruit", "fruit.pear"]


def test_given_names_keep_their_order_and_import_nothing():
    assert list(Registry("fruit", "COLOUR", ("pear", "apple"))) == ["pear", "apple"]
    assert imported() == []


def test_an_inner_module():
    assert Registry("fruit", "COLOUR", ("plum",), inner="skin")["plum"] == "purple"


@pytest.mark.parametrize("name", ["_shared", "plum", "fig"])
def test_any_other_name_is_a_key_error(name):
    with pytest.raises(KeyError, match=name):
        Registry("fruit", "COLOUR")[name]

"""A fix's advice and commands."""

from archline.checker.model.fixes import Command, Fix, Reformat


def test_the_users_braces_stay_text():
    assert str(Fix("remove {web}, {} or {0")) == "remove {web}, {} or {0"
    assert str(Fix("run {}", Command("archline fmt", "{a}{}"))) == "run `archline fmt '{a}{}'`"
    assert str(Fix("remove {web}").with_names(str.upper)) == "remove {web}"


def test_another_folder_changes_only_the_paths():
    edit = Reformat("a")
    fix = Fix("run {} or {}", Command("archline fmt", "a"), Command("archline sync"), edit=edit)
    moved = fix.with_names("../{}".format)
    assert str(moved) == "run `archline fmt ../a` or `archline sync`"
    assert moved.edit is edit
    assert str(fix) == "run `archline fmt a` or `archline sync`"

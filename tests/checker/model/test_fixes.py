"""A fix's advice and commands."""

from archline.checker.model.fixes import Fix, Reformat


def test_the_users_braces_stay_text():
    assert str(Fix("remove {web}, {} or {0")) == "remove {web}, {} or {0"
    assert str(Fix("run {}", "archline fmt '{a}{}'")) == "run `archline fmt '{a}{}'`"
    assert str(Fix("remove {web}").after("cd ..")) == "remove {web}"


def test_after_prefixes_every_command_and_keeps_the_edit():
    edit = Reformat("a.graph.json")
    fix = Fix("run {} or {}", "archline fmt", "archline sync", edit=edit)
    moved = fix.after("cd {x}")
    assert str(moved) == "run `cd {x} && archline fmt` or `cd {x} && archline sync`"
    assert moved.edit is edit
    assert str(fix) == "run `archline fmt` or `archline sync`"

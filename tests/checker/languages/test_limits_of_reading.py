"""A limit that could hide a link, or make a false one, is reported as soon as it is passed."""

import pytest

from support import scanned


def bash_values(count):
    names = " ".join(f"m{number}" for number in range(count))
    return {"a.sh": f'for name in {names}; do\n. "${{0%/*}}/lib/${{name%/}}.sh"\ndone\n'}


def bash_length(count):
    return {"a.sh": f'name={"x" * (count - 5)}\n"${{0%/*}}/$name.sh"\n'}


def powershell_values(count):
    names = ", ".join(f"'m{number}'" for number in range(count))
    return {"a.ps1": f'foreach ($name in {names}) {{\n. "$PSScriptRoot/$name.ps1"\n}}\n'}


def nim_name(count):
    return {"a.nim": f"import os\nimport {'x' * (count - 4)}/[y/z]\n"}


def r_functions(count):
    return {"a.R": "\n" + "function() " * count + "1\n"}


def swift_types(count):
    return {"A.swift": "\n" + "struct A { " * count + "}" * count}


def swift_ancestors(count):
    classes = [f"class C{number}: C{number + 1} {{}}" for number in range(count)]
    top = f"class C{count} {{ static let far = 1 }}"
    return {"A.swift": "\nlet a = C0.far\n", "B.swift": "\n".join([*classes, top])}


def ruby_ancestors(count):
    files = {f"c{number}.rb": f"class C{number} < C{number + 1}; end" for number in range(count)}
    return files | {"a.rb": "\nC0::FAR\n", f"c{count}.rb": f"class C{count}; FAR = 1; end"}


def gdscript_bases(count):
    files = {f"s{number}.gd": f'extends "s{number + 1}.gd"\n' for number in range(count)}
    files["s0.gd"] += "var a = Lamp\n"
    return files | {"project.godot": "", f"s{count}.gd": "", "lamp.gd": "class_name Lamp\n"}


def java_bases(count):
    """Each base is a member that the next class inherits."""
    classes = [f"class C{number} extends C{number + 1}.In {{}}" for number in range(count - 1)]
    top = f"class C{count - 1} extends Top {{}} class Top {{ static class In extends Top {{}} }}"
    return {
        "A.java": "import lib.*; class A extends C0 { In a; }",
        "lib/In.java": "package lib; public class In {}",
        "B.java": "\n".join([*classes, top]),
    }


@pytest.mark.parametrize(
    ("project", "limit", "place", "words"),
    [
        (bash_values, 256, ("a.sh", 2), "more than 256 possible values"),
        (bash_length, 500, ("a.sh", 2), "more than 500 characters"),
        (powershell_values, 256, ("a.ps1", 2), "more than 256 possible values"),
        (nim_name, 500, ("a.nim", 2), "limit of 500 characters"),
        (r_functions, 60, ("a.R", 2), "limit of 60 levels"),
        (swift_types, 20, ("A.swift", 2), "limit of 20 levels"),
        (swift_ancestors, 500, ("A.swift", 2), "C0 has more than 500 ancestors"),
        (ruby_ancestors, 100, ("a.rb", 2), "C0 has more than 100 ancestors"),
        (gdscript_bases, 50, ("s0.gd", 1), "more than 50 base scripts"),
        (java_bases, 50, ("B.java", 1), "more than 50 base types"),
    ],
)
def test_at_a_limit_and_past_it(project, limit, place, words):
    assert scanned(project(limit)).unreadable == []
    unreadable = scanned(project(limit + 1)).unreadable[0]
    assert (unreadable.path, unreadable.line) == place
    assert words in unreadable.cause


def test_a_constant_is_found_in_the_last_ancestor_within_the_limit():
    imports = scanned(ruby_ancestors(100)).imports
    assert [each.target for each in imports if each.source == "a.rb"] == ["c0.rb", "c100.rb"]


def test_a_long_value_that_leads_to_no_script_is_no_fault():
    text = f'options="{"-v " * 200}"\ncommand="docker run $options"\necho "$command"\n$command\n'
    assert scanned({"a.sh": text}).unreadable == []


def test_scripts_that_extend_one_another_pass_no_limit():
    files = {"project.godot": "", "lamp.gd": "class_name Lamp\n"}
    files |= {"a.gd": 'extends "b.gd"\nvar a = Lamp\n', "b.gd": 'extends "a.gd"\n'}
    assert scanned(files).unreadable == []

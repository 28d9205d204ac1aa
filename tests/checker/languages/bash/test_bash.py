"""Bash: folding paths, finding their files, and keeping quiet about what a clone lacks."""

import pytest
from scanning import scanner_of

from support import links, scanned

LIBRARY = {"lib/a.sh": "", "lib/b.sh": "", "lib/notes.md": "", "bin/other": "#!/bin/sh\n"}
HERE = 'here=$(dirname "$0")\n'


def found(text, files=LIBRARY, script="bin/run.sh"):
    return [(kind, target) for _, kind, target in links(script, files | {script: text})]


@pytest.mark.parametrize(
    "text",
    [
        '. "${0%/*}/../lib/a.sh"',
        '. "${BASH_SOURCE[0]%/*/*}"/lib/a.sh',
        '. "$(dirname "$(dirname "$(realpath -- "${BASH_SOURCE[0]:-$0}")")")/lib/a.sh"',
        '. "`dirname \\"$0\\"`/../lib/a.sh"',
        "top=`cd \\`dirname $0\\`/..; pwd`; . $top/lib/a.sh",
        'top=$(cd "${0%/*}/.." || exit; printf %s "$PWD"); . "$top/lib/a.sh"',
        '. "$(git rev-parse --show-toplevel 2>/dev/null || pwd)/lib/a.sh"',
        '. "$(git -C "${0%/*}" rev-parse --show-toplevel)/lib/a.sh"',
        '. "$GITHUB_WORKSPACE/lib/a.sh"',
        ': "${TOP:=${0%/*}/..}"; . "${TOP?}/lib/a.sh"',
        'declare -r lib="${LIB:-${0%/*}/../lib}"; builtin source -- "$lib/a.sh"',
        "lib=${0%/*}; lib+=/../lib; \\. $lib/a.sh",
        'cd "${0%/*}/../lib" && . ./a.sh',
        'cd "${0%/*}"; pushd /tmp; popd; . ../lib/a.sh',
        'cd "${0%/*}"; cd /tmp; cd -; . ../lib/a.sh',
        "(cd /tmp); . lib/a.sh",
        'main() { . "$lib/a.sh"; }; lib=${0%/*}/../lib; main',
        'init() { lib=${0%/*}/../lib; }; init; . "$lib/a.sh"',
        's=$0; while [ -h "$s" ]; do s=$(readlink "$s"); s=${s%/*}/$s; done; . ${s%/*}/../lib/a.sh',
        "# shellcheck source=lib/a.sh\n. $1",
        "# shellcheck disable=SC1 source=../lib/a.sh\n# why\n[ -f $1 ] && . $1",
        "# shellcheck source-path=SCRIPTDIR/../lib\ntrue\n. $LIB/a.sh",
        "lib/a.sh --now",
        "A=1 sudo -u root env B=2 timeout 5s ./lib/a.sh",
        "/bin/bash -euo pipefail lib/a.sh",
        'echo "$(lib/a.sh)"',
        "diff <(lib/a.sh) c",
        "cat <<END\n$(lib/a.sh)\nEND",
        'run="lib/a.sh --now"; $run',
        "if ! lib/a.sh; then lib/a.sh; fi",
    ],
)
def test_a_path_is_folded(text):
    assert found(text) == [("file", "lib/a.sh")]


@pytest.mark.parametrize(
    "text",
    [
        "for f in $here/../lib/*; do . $f; done",
        "for f in a b; do . $here/../lib/$f.sh; done",
        "for f in $here/../lib/{a,b}.sh; do . $f; done",
        'all=(a); all+=(b); for f in "${all[@]}"; do . $here/../lib/$f.sh; done',
        'all="a b"; for f in $all; do . $here/../lib/$f.sh; done',
        "for f in $(find $here/../lib -type f -name '*.sh' | sort); do . $f; done",
        "if c; then f=a; else f=b; fi; . $here/../lib/$f.sh",
        "case $1 in x) f=a ;; *) f=b ;; esac; . $here/../lib/$f.sh",
    ],
)
def test_a_path_may_have_several_values(text):
    assert sorted(found(HERE + text)) == [("file", "lib/a.sh"), ("file", "lib/b.sh")]


@pytest.mark.parametrize(
    "text",
    [
        "cat lib/a.sh; chmod +x lib/a.sh; shellcheck lib/a.sh",
        "bash -n lib/a.sh; bash -c true lib/a.sh; command -v lib/a.sh",
        "cd lib; a.sh",
        'cd "$(mktemp -d)"; . lib/a.sh',
        ". $here/../lib/$1.sh",
        "f=lib/a.sh; read -r f; . $f",
        "f=lib/a.sh; f=$1; . $f",
        "f=lib/a.sh true; . $f",
        "(f=lib/a.sh); . $f",
        "a() { local f=lib/a.sh; }; b() { . $f; }",
        'c=(cat lib/a.sh); "${c[@]}"',
        "find . -name a.sh",
        '"$0" again',
        "load ../lib/a.sh",
        "# shellcheck source=lib/a.sh\ntrue\n. $1",
        "# shellcheck source=/dev/null\n. $1",
    ],
)
def test_no_link_is_invented(text):
    assert found(HERE + text) == []


@pytest.mark.parametrize(
    "text",
    [
        "source .venv/bin/activate; source $here/../venv/bin/activate",
        "source .env; . $here/.env.sh; . $here/env.sh; . $here/settings.local.sh",
        '. "$(dirname -- "$0")/_/husky.sh"',
        "./target/release/mill; $here/mill; $here/../build/setup.sh; ./configure.sh",
        "source virtualenvwrapper.sh; source <(tool completion)",
        '. "$NVM_DIR/nvm.sh"; . $here/../../beside/a.sh',
        "[ -f $here/mine.sh ] && . $here/mine.sh",
        ". $here/mine.sh 2>/dev/null || true",
        "tool >$here/made.sh; . $here/made.sh",
        "curl -o $here/got.sh $url; bash $here/got.sh",
        ". $here/ignored.sh; . $here/filled.sh",
        "for f in $here/plugins/*.sh; do . $f; done",
    ],
)
def test_what_a_clone_may_lack_raises_no_alarm(text):
    files = {".gitignore": "ignored.sh\n", "bin/filled.sh.in": ""}
    assert found(HERE + text, files) == []


def test_a_file_of_the_machine_is_external():
    text = '. /etc/profile; . "$HOME/.nvm/nvm.sh"; . ~/.bashrc; /usr/bin/make'
    names = ["/etc/profile", "$HOME/.nvm/nvm.sh", "~/.bashrc"]
    assert found(text) == [("external", name) for name in names]


@pytest.mark.parametrize("text", [". $here/../lib/gone.sh", "bash lib/gone.sh"])
def test_a_missing_script_is_expected_at_its_place(text):
    files = LIBRARY | {"bin/run.sh": HERE + text, ".gitignore": "*.sh\n!gone.sh\n"}
    [missing] = scanned(files).imports
    assert (missing.kind, missing.expected_at) == ("unresolved", "lib/gone.sh")


def test_a_bare_path_starts_at_the_nearest_project():
    files = {"lib/a.sh": "", "shop/lib/a.sh": "", "shop/bin/lib/a.sh": ""}
    assert found(". lib/a.sh", files, "shop/bin/run.sh") == [("file", "lib/a.sh")]
    files["shop/package.json"] = "{}"
    assert found(". lib/a.sh", files, "shop/bin/run.sh") == [("file", "shop/lib/a.sh")]


def test_a_bare_name_in_two_folders_is_unresolved_only_if_it_is_a_script():
    files = {"a.sh": "", "bin/a.sh": "", ".env": "", "bin/.env": ""}
    assert found(". a.sh; . .env", files) == [("unresolved", "a.sh")]


def test_a_variable_comes_from_a_loaded_script():
    files = LIBRARY | {"bin/paths.sh": "TOP=${BASH_SOURCE%/*}/..\nLIB=$TOP/lib"}
    assert found(". ${0%/*}/paths.sh; . $LIB/a.sh", files)[1] == ("file", "lib/a.sh")


def test_the_started_script_is_the_one_that_loads_a_library():
    files = LIBRARY | {"bin/run.sh": ". ${0%/*}/../lib/deep/c.sh"}
    assert found(". ${0%/*}/../lib/a.sh", files, "lib/deep/c.sh") == [("file", "lib/a.sh")]


def test_a_variable_of_an_unrelated_script_counts_only_below_its_folder():
    files = {"kit/start.sh": "KIT=${BASH_SOURCE%/*}", "kit/a.sh": ""}
    assert found(". $KIT/a.sh", files, "kit/themes/dark.sh") == [("file", "kit/a.sh")]
    assert found(". $KIT/a.sh", files, "other/dark.sh") == []
    files["second/start.sh"] = "KIT=${BASH_SOURCE%/*}"
    assert found(". $KIT/a.sh", files, "kit/themes/dark.sh") == []


def test_bats_loads_helpers_and_runs_scripts():
    text = 'load help\n@test "it\'s {fine}" {\n  run "$BATS_TEST_DIRNAME/../lib/a.sh"\n}'
    files = LIBRARY | {"test/help.bash": ""}
    assert found(text, files, "test/a.bats") == [("file", "test/help.bash"), ("file", "lib/a.sh")]


@pytest.mark.parametrize("end", ["exit 0", 'exec tclsh "$0"'])
def test_what_follows_the_end_of_the_shell_is_no_damage(end):
    scan = scanned(LIBRARY | {"run.sh": f". lib/a.sh\n{end}\nlib/b.sh ) ' \x01"})
    assert ([each.target for each in scan.imports], scan.unreadable) == (["lib/a.sh"], [])


def test_only_what_is_loaded_in_functions_alone_is_deferred():
    text = b"f() { . lib/a.sh; . lib/b.sh; }\n. lib/b.sh"
    scanner = scanner_of({"run.sh": text, "lib/a.sh": b"", "lib/b.sh": b""})
    assert list(map(scanner.is_deferred, scanner.imports_of("run.sh"))) == [True, False]


def test_a_value_that_keeps_doubling_is_given_up():
    assert found("a=lib/\n" + "a=$a$a\nb || a=x$a\n" * 100 + ". $a") == []


def test_lines_that_end_in_cr_alone_are_reported():
    [fault] = scanned({"run.sh": "#!/bin/sh\r. lib/a.sh\r"}).unreadable
    assert "CR alone" in fault.cause


def test_a_glob_that_fits_in_two_folders_raises_no_alarm():
    assert found("for f in *.sh; do . $f; done", {"a.sh": "", "bin/b.sh": ""}) == []


def test_a_program_in_another_language_is_reported_as_that():
    scan = scanned(LIBRARY | {"run.sh": "#!/usr/bin/env php\n<?php\nlib/a.sh"})
    [fault] = scan.unreadable
    assert scan.imports == []
    assert "names php" in fault.cause


def test_a_variable_that_only_a_test_sets_counts_only_for_tests():
    files = LIBRARY | {"test/run.sh": "export TOP=${0%/*}/.."}
    assert found(". $TOP/lib/a.sh", files, "test/unit/a.sh") == [("file", "lib/a.sh")]
    assert found(". $TOP/lib/a.sh", files) == []


def test_in_a_loaded_script_the_started_one_decides_between_namesakes():
    files = {
        "bin/run.sh": '. "${0%/*}/../lib/a.sh"',
        "lib/a.sh": '. "${BASH_SOURCE%/*}/b.sh"',
        "bin/util.sh": "",
        "lib/util.sh": "",
    }
    assert found('. "${0%/*}/util.sh"', files, "lib/b.sh") == [("file", "bin/util.sh")]
    assert found('. "${0%/*}/util.sh"', files, "lib/alone.sh") == [("file", "lib/util.sh")]


@pytest.mark.parametrize(
    ("glob", "names"),
    [("[ab].sh", "ab"), ("[a-a]*.sh", "a"), ("[!a].sh", "b"), ("[^a].sh", "b"), ("[0-9].sh", "")],
)
def test_a_glob_may_have_a_set_of_characters(glob, names):
    text = HERE + f'for part in "$here"/../lib/{glob}; do . "$part"; done'
    assert found(text) == [("file", f"lib/{name}.sh") for name in names]


def test_a_folder_may_have_square_brackets_in_its_name():
    text = HERE + 'for part in "$here"/a*.sh; do . "$part"; done; . "$here/gone.sh"'
    kinds = [kind for kind, _ in found(text, {"[id]/a.sh": ""}, "[id]/run.sh")]
    assert kinds == ["file", "unresolved"]


@pytest.mark.parametrize("around", ["{}", "`{}`", "cat <<END\n{}\nEND"])
def test_nesting_is_read_up_to_its_limit_and_reported_past_it(around):
    def scan(depth):
        nested = "$(" * depth + ". lib/a.sh" + ")" * depth
        return scanned(LIBRARY | {"run.sh": around.format(nested)})

    assert [each.target for each in scan(59).imports] == ["lib/a.sh"]
    [fault] = scan(61).unreadable
    assert fault.cause == "commands are nested deeper than the limit of 60 levels"

"""OCaml: what names a module, what shadows one, and what dune lets a file see."""

import pytest

from support import links, scanned

FLAT = {"dune": "(executable (name a))", "kiln.ml": "", "pot.ml": "module Kiln = struct end"}
LIBRARY = {"lib/dune": "(library (name lib) (public_name my.lib))", "lib/kiln.ml": ""}
PROGRAM = {"bin/dune": "(executable (name a) (libraries my.lib))"}


def inside(source, files):
    """The links that do not leave the repository."""
    assert scanned(files).unreadable == []
    return [link for link in links(source, files) if link[1] != "external"]


def linked(source, files):
    return [target if kind == "file" else f"?{target}" for _, kind, target in inside(source, files)]


@pytest.mark.parametrize(
    "text",
    [
        "open! Kiln",
        "open\n  Kiln",
        "include Kiln",
        "module K = Kiln",
        "module M = Map.Make (Kiln)",
        "module Kiln = Kiln",
        "module Kiln = struct include Kiln end",
        "module type T = module type of Kiln",
        "module M : Kiln.S = struct end",
        "module type T = S with module M = Kiln",
        "type t = Set.Make(Kiln).t",
        "let a = (module Kiln : S)",
        "let a = Kiln.Hot",
        "let a = Kiln.(1 + 2)",
        "let a = (f x).Kiln.field",
        "let a = { Kiln.field = 1 }",
        "let a = Kiln\n  .Inner\n  .x",
        "let a = let open Kiln in 1",
        "let f = function #Kiln.t -> 1",
        "let%test _ = [%compare: Kiln.t]",
        "let a = [%expr 1 + [%e Kiln.x]]",
        "let a = (let module Kiln = List in 1) + Kiln.x",
        "let a = Pot.(1) + Kiln.x",
        "module M = struct module Kiln = List end let a = Kiln.x",
        "module F (Kiln : S) = struct end let a = Kiln.x",
        "let a = ?? ~~ in in Kiln.x",
        '#use "kiln.ml";;',
    ],
)
def test_what_names_a_file(text):
    assert (1, "file", "kiln.ml") in inside("a.ml", FLAT | {"a.ml": text})


@pytest.mark.parametrize(
    "text",
    [
        "let a = Kiln 1",
        "let a = `Kiln",
        "let a = Pot.Kiln",
        "exception Kiln",
        "module Kiln = struct end let a = Kiln.x",
        "module rec M : S = struct let a = Kiln.x end and Kiln : S = struct end",
        "module F (Kiln : S) = struct let a = Kiln.x end",
        "module M : Kiln = struct end",
        "module type T = S with type Kiln.t = int and module Kiln = List",
        "module type T = sig module Kiln : S val a : Kiln.t end",
        "module type S = sig module Kiln : T end module type U = sig include S val a : Kiln.t end",
        "type t = Set.Make(String).Kiln.t",
        "let a = let module Kiln = List in Kiln.x",
        "let f (module Kiln : S) = Kiln.x",
        "let a = let (module Kiln) = m in Kiln.x",
        "let f = function Some (module Kiln : S) -> Kiln.x",
        "open Pot let a = Kiln.x",
        "include Pot let a = Kiln.x",
        "let a = Pot.(Kiln.x)",
        "module P = Pot open P let a = Kiln.x",
        "open struct module Kiln = List end let a = Kiln.x",
        "module F (X : S) = Pot open F (List) let a = Kiln.x",
        "let a = 1 [@@Kiln.attribute]",
    ],
)
def test_what_only_looks_like_a_file(text):
    files = FLAT | {"dune": "(executable (name a) (libraries other))", "a.ml": text}
    assert "kiln.ml" not in linked("a.ml", files)


def test_an_interface_hides_what_would_shadow():
    files = FLAT | {"pot.mli": "", "a.ml": "open Pot\nlet a = Kiln.x"}
    assert linked("a.ml", files) == ["pot.ml", "kiln.ml"]


def test_a_replacement_of_the_standard_library_shadows_its_names():
    files = FLAT | {"list.ml": "", "a.ml": "open Core\nlet a = List.x + Kiln.x"}
    assert inside("a.ml", files)[-1:] == [(2, "file", "kiln.ml")]
    assert "list.ml" not in linked("a.ml", files)


def test_a_file_cannot_mean_itself():
    files = FLAT | {"list.ml": "include List", "list.mli": "include module type of List"}
    assert links("list.ml", files) == links("list.mli", files) == [(1, "external", "List")]


@pytest.mark.parametrize(
    ("files", "target"),
    [
        ({"b.ml": "", "b.mli": ""}, "b.ml"),
        ({"b.mli": ""}, "b.mli"),
        ({"b.mll": "", "b.mli": ""}, "b.mll"),
        ({"B.re": ""}, "B.re"),
    ],
)
def test_the_file_that_stands_for_a_module(files, target):
    assert linked("a.ml", FLAT | files | {"a.ml": "open B"}) == [target]


def test_every_branch_of_cppo_counts():
    text = "#if A\nlet f (x : Kiln.t) = (\n#else\nlet f (x : Pot.t) = (\n#endif\n1)"
    assert linked("a.ml", FLAT | {"a.ml": text}) == ["kiln.ml", "pot.ml"]


def test_a_grammar_names_modules_in_its_types_and_actions():
    text = "/* Gone.x */\n%token <Kiln.t> Gone\n%%\nmain: Gone { Pot.f $1 } // Gone.x\n"
    assert inside("a.mly", FLAT | {"a.mly": text}) == [
        (2, "file", "kiln.ml"),
        (4, "file", "pot.ml"),
    ]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("\nlet a = Lib.Kiln.x", 2),
        ("open Lib\nlet a = Kiln.x", 1),
        ("module L = Lib\nlet a = L.Kiln.x", 2),
        ("let a = Lib__Kiln.x", 1),
    ],
)
def test_a_wrapped_library(text, line):
    files = LIBRARY | PROGRAM | {"lib/unused.ml": "", "bin/a.ml": text}
    assert inside("bin/a.ml", files) == [(line, "file", "lib/kiln.ml")]


def test_a_wrapped_library_does_not_show_its_modules_bare():
    assert linked("bin/a.ml", LIBRARY | PROGRAM | {"bin/a.ml": "open Kiln"}) == ["?Kiln"]


def test_a_main_module_shows_the_files_that_it_has_aliases_of():
    files = LIBRARY | PROGRAM | {"lib/lib.ml": "module K = Kiln", "bin/a.ml": "open Lib.K"}
    assert linked("bin/a.ml", files) == ["lib/lib.ml", "lib/kiln.ml"]


def test_an_alias_in_another_file_links_to_that_file_alone():
    files = FLAT | {"b.ml": "module K = Kiln", "a.ml": "open B\nlet a = K.x"}
    assert linked("a.ml", files) == ["b.ml"]


def test_a_flag_opens_a_library():
    dune = "(executable (name a) (libraries lib) (flags (:standard -open Lib)))"
    files = LIBRARY | {"bin/dune": dune, "bin/a.ml": "\nlet a = Kiln.x"}
    assert inside("bin/a.ml", files) == [(2, "file", "lib/kiln.ml")]


def test_the_libraries_of_a_library_are_seen():
    files = LIBRARY | {
        "mid/dune": "(library (name mid) (libraries (re_export lib)))",
        "bin/dune": "(executable (name a) (libraries mid))",
    }
    assert linked("bin/a.ml", files | {"bin/a.ml": "open Lib.Kiln"}) == ["lib/kiln.ml"]


def test_a_private_name_holds_in_its_own_project():
    files = LIBRARY | {"lib/dune-project": "", "bin/a.ml": "open Lib.Kiln"}
    assert linked("bin/a.ml", files | PROGRAM) == ["lib/kiln.ml"]
    assert linked("bin/a.ml", files | {"bin/dune": "(test (name a) (libraries lib))"}) == []


def test_a_fixture_captures_no_library():
    files = {f"test/{path}": text for path, text in (LIBRARY | {"dune-project": ""}).items()}
    assert linked("bin/a.ml", files | PROGRAM | {"bin/a.ml": "open Lib.Kiln"}) == []


def test_stanzas_share_a_folder():
    dune = "(library (name l) (modules :standard \\ a)) (test (name a) (modules A) (libraries l))"
    files = {"dune": dune, "kiln.ml": "open A", "a.ml": "open L.Kiln"}
    assert (linked("a.ml", files), linked("kiln.ml", files)) == (["kiln.ml"], ["?A"])


def test_qualified_subfolders_are_modules():
    files = {
        "dune": "(include_subdirs qualified) (executable (name a))",
        "a.ml": "open Deep.Down.Kiln",
        "deep/kiln.ml": "",
        "deep/down/kiln.ml": "open A",
        "deep/down/b.ml": "open Kiln",
    }
    assert linked("a.ml", files) == linked("deep/down/b.ml", files) == ["deep/down/kiln.ml"]
    assert linked("deep/down/kiln.ml", files) == ["a.ml"]


@pytest.mark.parametrize(
    ("stanza", "files", "targets"),
    [
        ("(rule (with-stdout-to b.ml (echo x)))", {}, []),
        ("(menhir (modules x y) (merge_into b))", {}, []),
        ("(rule (targets b.ml) (action (run cppo b.cppo.ml)))", {"b.cppo.ml": ""}, ["b.cppo.ml"]),
        ("(rule (copy x/c.ml b.ml))", {"x/c.ml": ""}, ["x/c.ml"]),
        ("(copy_files# x/*.{ml,mli})", {"x/b.ml": ""}, ["x/b.ml"]),
        ("(include more)", {"more": "(rule (target b.ml))"}, []),
        ("(subdir x (rule (target b.ml)))", {}, ["?B"]),
    ],
)
def test_a_module_that_the_build_makes(stanza, files, targets):
    dune = f"(executable (name a)) {stanza}"
    assert linked("a.ml", files | {"dune": dune, "a.ml": "open B"}) == targets


def test_each_choice_of_a_select_counts():
    dune = "(executable (name a) (libraries (select b.ml from (unix -> b.x.ml) (-> b.y.ml))))"
    files = {"dune": dune, "a.ml": "open B", "b.x.ml": "", "b.y.ml": ""}
    assert linked("a.ml", files) == ["b.x.ml", "b.y.ml"]


@pytest.mark.parametrize(
    ("field", "kind"),
    [
        ("(libraries unix)", "unresolved"),
        ("(libraries lwt)", "external"),
        ("(preprocess (pps ppx))", "external"),
    ],
)
def test_a_bare_name_is_unresolved_only_if_no_library_could_have_it(field, kind):
    files = {"dune": f"(executable (name a) {field})", "a.ml": "let a = Gone.x"}
    assert links("a.ml", files) == [(1, kind, "Gone")]


def test_a_missing_module_of_a_library_is_expected_in_its_folder():
    [found] = scanned(LIBRARY | PROGRAM | {"bin/a.ml": "open Lib.Gone"}).imports
    assert (found.kind, found.target, found.expected_at) == (
        "unresolved",
        "Lib.Gone",
        "lib/gone.ml",
    )


def test_with_no_dune_file_a_name_leads_to_the_one_file_that_has_it():
    files = {"x/kiln.ml": "", "x/list.ml": "", "x/two.ml": "", "y/two.ml": "", "test/fake.ml": ""}
    text = "let a = Kiln.x + List.x + Two.x + Fake.x"
    assert linked("src/a.ml", files | {"src/a.ml": text}) == ["x/kiln.ml", "?Two"]


def test_a_long_chain_of_includes():
    files = {f"m{number}.ml": f"include M{number + 1}" for number in range(1200)}
    files |= FLAT | {"m1200.ml": "module Kiln = List", "a.ml": "open M0 let a = Kiln.x"}
    assert [link[2] for link in links("a.ml", files)] == ["m0.ml"]


def test_files_that_open_each_other():
    assert linked("a.ml", FLAT | {"a.ml": "open B", "b.ml": "include A"}) == ["b.ml"]


@pytest.mark.parametrize("text", ["\n(library (name a)", "\n)", '\n(a "b)'])
def test_a_broken_dune_file_is_reported(text):
    [fault] = scanned({"dune": text, "a.ml": "open B"}).unreadable
    assert (fault.path, fault.line) == ("dune", 2)


@pytest.mark.parametrize(
    "text",
    [
        "include (Pot : S with type t := int with module Kiln := Pot.Kiln)",
        "include (Stdlib : module type of Stdlib with module List := Stdlib.List)",
    ],
)
def test_a_module_that_is_taken_out_of_a_signature_shadows_nothing(text):
    files = FLAT | {"list.ml": "", "b.ml": text, "a.ml": "open B let a = Kiln.x + List.x"}
    assert linked("a.ml", files) == ["b.ml", "kiln.ml", "list.ml"]


def test_a_name_at_the_bottom_of_a_long_function():
    text = "let f () =\n" + "let a = Pot.x in\n" * 3000 + "Kiln.x"
    assert inside("a.ml", FLAT | {"a.ml": text}) == [
        (2, "file", "pot.ml"),
        (3002, "file", "kiln.ml"),
    ]


def test_a_dune_file_may_include_a_thousand_others():
    def chain(length):
        files = {f"{number}.inc": f"(include {number + 1}.inc)" for number in range(1, length)}
        files[f"{length}.inc"] = "; the last\r(library (name a))"
        return files | {"dune": "(include 1.inc)", "a.ml": "let a = Gone.b"}

    assert scanned(chain(1000)).unreadable == []
    assert links("a.ml", chain(1000)) == [(1, "unresolved", "Gone")]
    assert scanned(chain(1001)).unreadable == [("dune", 1, "it includes more than 1,000 files")]


def test_lists_in_a_dune_file_may_be_nested_100_deep():
    def nested(depth):
        return {"dune": "(" * depth + ")" * depth, "a.ml": "let a = B.c"}

    assert scanned(nested(100)).unreadable == []
    assert scanned(nested(101)).unreadable == [("dune", 1, "lists are nested more than 100 deep")]

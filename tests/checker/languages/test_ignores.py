"""`archline: ignore` and `tach-ignore` comments, in every language."""

import pytest
from scanning import MemoryCache, scanner_of

from archline.checker.languages.api import IgnoreComment, LanguageSupport
from archline.checker.languages.ignores import read_ignores
from archline.checker.languages.parsed_files import support_for

MARK = "archline: ignore R1 why"


def comments_in(path, text):
    """The comments, which no BOM, line end or cache may change."""
    data = text.replace("MARK", MARK).encode()
    comments = list(scanner_of({path: data}).ignore_comments(path))
    cache = MemoryCache()
    for _ in ("cold", "warm"):
        scanner = scanner_of({path: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")}, cache)
        assert list(scanner.ignore_comments(path)) == comments
    assert cache.writes == 1
    return comments


def covered(path, text):
    return {comment.line: comment.import_lines for comment in comments_in(path, text)}


@pytest.mark.parametrize(
    ("words", "rules", "reason"),
    [
        ("archline: ignore R1 read-only, for the badge", ["R1"], "read-only, for the badge"),
        ("archline: ignore R1,R2 why", ["R1", "R2"], "why"),
        ("archline:ignore\tR1 , R2  why ", ["R1", "R2"], "why"),
        ('archline: ignore "No web, ever",R2 a "b"', ["No web, ever", "R2"], 'a "b"'),
        ("archline: ignore правило 理由 🙂", ["правило"], "理由 🙂"),
        ("archline:\xa0ignore\xa0R1\u3000why", ["R1"], "why"),
        ("archline: ignore R1", ["R1"], ""),
        ("archline: ignore R1,", ["R1"], ""),
        ("archline: ignore", [], ""),
        ("archline: ignore R1 -- why", ["R1"], "why"),
        ("archline: ignore R1 --", ["R1"], ""),
        ("archline: ignore R1  # see #12", ["R1"], "see #12"),
        ("archline: ignore R1  # noqa: E402", ["R1"], ""),
        ("archline: ignore  # noqa: E402", [], ""),
        ("archline: ignore R1 why  # type: ignore", ["R1"], "why"),
        ("noqa: E402  # archline: ignore R1 why", ["R1"], "why"),
    ],
)
def test_rules_and_reason(words, rules, reason):
    comments = comments_in("a.py", f"import b  # {words}\n")
    assert comments == [IgnoreComment(1, rules, reason, False, [], [1])]


def test_one_comment_may_give_each_rule_its_own_reason():
    comments = comments_in("a.py", "# archline: ignore A one # archline: ignore B two\nimport b")
    assert [(each.rules, each.reason) for each in comments] == [(["A"], "one"), (["B"], "two")]
    assert [each.import_lines for each in comments] == [[2], [2]]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.ts", 'import "b" /* MARK */'),
        ("a.ts", '/** MARK*/\nimport "b"'),
        ("a.ts", '/*\n * MARK\n */\nimport "b"'),
        ("a.tsx", '<p>\n  {/* MARK */}\n  {require("b")}\n</p>'),
        ("a.vue", '<!-- MARK -->\n<script src="./b.js"></script>'),
        ("a.c", '#include "b.h" /* MARK */'),
    ],
)
def test_a_reason_ends_before_the_comment_does(path, text):
    [comment] = comments_in(path, text)
    assert comment.reason == "why"
    assert len(comment.import_lines) == 1


def test_a_bad_byte_in_a_reason_can_be_stored():
    scanner = scanner_of({"a.c": b"#include <b> // archline: ignore R caf\xe9"})
    assert scanner.ignore_comments("a.c")[0].reason == "caf\ufffd"


ONE_LINE_IMPORTS = {
    "a.py": ("#", "import {}"),
    "a.ts": ("//", 'import "{}";'),
    "a.go": ("//", 'import "{}"'),
    "a.rs": ("//", "use {}::x;"),
    "A.java": ("//", "import {}.X;"),
    "A.cs": ("//", "using {}.X;"),
    "a.c": ("//", "#include <{}.h>"),
}


@pytest.mark.parametrize("path", ONE_LINE_IMPORTS)
def test_where_a_comment_may_stand(path):
    opener, statement = ONE_LINE_IMPORTS[path]
    comment = f"{opener} MARK"
    lines = [
        f"{opener} é 🙂",
        f"{statement.format('a')} {comment}",
        statement.format("b"),
        comment,
        f"  {comment}",
        statement.format("c"),
        statement.format("d"),
        comment,
        "",
        statement.format("e"),
        comment,
        f"{opener} something else",
        statement.format("f"),
        f"{opener} {statement.format('old')} {comment}",
        f"{opener} Prose about `MARK`.",
        f"{opener} archline: ignored",
        statement.format("g"),
        comment,
    ]
    assert covered(path, "\n".join(lines)) == {2: [2], 4: [6], 5: [6], 8: [], 11: [], 18: []}


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        (
            "a.py",
            "from a import (  # MARK\n b,  # MARK\n # MARK\n c\n)  # MARK\nimport d",
            {1: [1], 2: [1], 3: [1], 5: [1]},
        ),
        ("a.py", "import a, \\\n b  # MARK\nimport c", {2: [1]}),
        ("a.py", "x = 1  # MARK\nimport a", {1: []}),
        ("a.py", "from a import (\n b); import c  # MARK", {2: [1, 2]}),
        ("a.py", "# MARK\nx = (\n __import__(\n  'a'\n )\n)  # MARK", {1: [3], 6: [3]}),
        ("a.py", "x = [\n __import__('a'),  # MARK\n __import__('b'),\n]", {2: [2]}),
        (
            "a.ts",
            'import { // MARK\n a, // MARK\n} from "a" with {\n a: "b"\n}; // MARK\nimport "b"',
            {1: [1], 2: [1], 5: [1]},
        ),
        ("a.ts", '/* MARK */ import "a"\nimport "b"', {1: [1]}),
        ("a.ts", 'export type * as A from "a"\n// MARK\nimport "é"', {2: [3]}),
        ("a.js", '// MARK\nconst {\n a, // MARK\n} = require("a")', {1: [4], 3: [4]}),
        ("a.js", 'const a = require("a"), // MARK\n b = require("b")', {1: [1]}),
        ("a.js", 'import(\n "a"\n) // MARK\n.then(() => {\n go() // MARK\n})', {3: [1], 5: []}),
        ("a.js", 'define([\n "a", // MARK\n], () => {\n go() // MARK\n})', {2: [1], 4: []}),
        ("a.js", '// @flow\nimport typeof A from "a" // MARK\ntype B = {| a: ?A |}', {2: [2]}),
        ("a.js", '// MARK\rimport "a"\rimport "b" // MARK', {1: [2], 3: [3]}),
        ("a.ts", '/// <reference path="a" /> // MARK\nimport "b"', {1: [1]}),
        ("a.js", '/** @type {import("a").A} */ // MARK\nconst b = require("b")', {1: [1]}),
        ("a.svelte", '<p>é</p>\n<script>\n // MARK\n import "a"\n</script>', {3: [4]}),
        ("a.go", 'package a\nimport (\n "b" // MARK\n "c"\n // MARK\n d "d"\n)', {3: [3], 5: [6]}),
        ("a.rs", "use a::{\n b, // MARK\n c,\n}; // MARK\nuse d::e;", {2: [1], 4: [1]}),
        ("a.rs", "fn f<'a>() {\n a::b('\"'); // MARK\n}", {2: [2]}),
        ("A.java", "import a\n .B // MARK ;\n; // MARK\nimport c.D;", {2: [1], 3: [1]}),
        ("A.java", "class A {\n // MARK\n a.b.C c;\n}", {2: [3]}),
        ("A.cs", "#if X\nusing A;\n#else\nusing B; // MARK\n#endif\n", {4: [4]}),
        ("a.c", "#include \\\n <a//b.h> // MARK\n#include <c.h>", {2: [1]}),
        ("a.c", "/* MARK */ #include <a.h>\n#include <c.h>", {1: [1]}),
    ],
)
def test_a_comment_covers_its_whole_statement(path, text, expected):
    assert covered(path, text) == expected


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", '"""\n# MARK\n# tach-ignore\n"""\nimport a; b = "# MARK"'),
        ("a.py", 'import a; b = f"{c["# MARK"]}"'),
        ("a.ts", 'import "a"; b = `\n// MARK\n${"// MARK"}`; c = /[// MARK]/'),
        ("a.tsx", "<p>\n// MARK\n</p>"),
        ("a.ts", 'import "a" // tach-ignore'),
        ("a.vue", '<template>\n// MARK\n</template><script>a = " <!-- MARK -->"</script>'),
        ("a.go", 'package a\nvar b = `\n// MARK\n` + "\\" // MARK"'),
        ("a.rs", 'const A: &str = r#"" \n// MARK\n"#;\nconst B: &str = "\n// MARK\n";'),
        ("A.java", 'class A { String b = """\n " \\"""\n// MARK\n"""; }'),
        ("A.cs", 'class A { string b = @"\\""\n// MARK\n" + $"{(c ? "// MARK" : "")}"; }'),
        ("A.cs", 'class A { string b = """\n// MARK\n"""; }'),
        ("a.cpp", 'auto a = R"x(")\n// MARK\n)x"; auto b = "// MARK";'),
    ],
)
def test_text_is_no_comment(path, text):
    assert comments_in(path, text) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("import a  # tach-ignore\nimport b", ("", [], [1])),
        ("import a  # noqa #tach-ignore()", ("", [], [1])),
        ("# tach-ignore(an old one) b a.c\nfrom a import b", ("an old one", ["b", "a.c"], [2])),
        ("# tach-ignore\n\nimport a", ("", [], [])),
        ("# tach-ignore\n# other\nimport a", ("", [], [])),
        ("x = 1  # tach-ignore\nimport a", ("", [], [])),
        ("from a import (  # tach-ignore\n b,\n c)", ("", [], [1])),
        ("from a import (\n b as x, d,  # tach-ignore\n c)", ("", ["b", "d"], [1])),
        ("from a import (\n # tach-ignore\n b,\n c)", ("", ["b"], [1])),
        ("from a import (\n b, d,  # tach-ignore d c\n c)", ("", ["d"], [1])),
        ("from a import (\n b,  # tach-ignore c\n c)", ("", ["c"], [])),
        ("from a import (\n b,\n)  # tach-ignore", ("", [], [])),
    ],
)
def test_comments_for_tach(text, expected):
    [comment] = comments_in("a.py", text)
    assert (comment.is_tach, comment.rules) == (True, [])
    assert (comment.reason, comment.names, comment.import_lines) == expected


@pytest.mark.parametrize("rest", [" a, b", "-next", " (why)", ": why", " # noqa", "(a (b)) c"])
def test_what_tach_takes_for_an_ordinary_comment(rest):
    assert comments_in("a.py", f"import a  # tach-ignore{rest}") == []


def test_files_with_ignores():
    files = {"a.py": b"# archline: ignore", "b.py": b"import a", "c.cr": b"# archline: ignore"}
    scanner = scanner_of(files)
    assert scanner.files_with_ignores(files) == ["a.py"]
    assert scanner.files_with_ignores(files) == ["a.py"]  # now that they are parsed


def test_a_comment_in_utf_16():
    scanner = scanner_of({"A.cs": f"using B; // {MARK}".encode("utf-16")})
    assert scanner.ignore_comments("A.cs") == [IgnoreComment(1, ["R1"], "why", False, [], [1])]


def test_a_language_needs_no_inspector_of_its_own():
    go = support_for("go")
    support = LanguageSupport(parse=go.parse, resolver=go.resolver)
    data = f'import "a" /* {MARK} */\nvar b = "// {MARK}"'.encode()
    comments = read_ignores(support, data, ".go", support.read(data, ".go").imports)
    assert comments == [IgnoreComment(1, ["R1"], "why", False, [], [1])]


def test_each_of_many_markers_on_a_line_has_its_own_reason():
    markers = [f"// archline: ignore R{number} why {number}" for number in range(5000)]
    scanner = scanner_of({"a.c": ('#include "b.h" ' + " ".join(markers)).encode()})
    reasons = [comment.reason for comment in scanner.ignore_comments("a.c")]
    assert reasons == [f"why {number}" for number in range(5000)]

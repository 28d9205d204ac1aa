"""Spans where the text that is parsed is not the file's own, or a name is not written plainly."""

import pytest
from scanning import place_of

from archline.checker.languages.parsed_files import support_for
from archline.checker.languages.registry import language_of, suffix_of
from support import scanned

# Each name is marked «so».
SOURCES = [
    ("a.py", "'''😀\n\"#''' # '\nimport «a.b» as c,  «d . e»; from «..f» import (g, # )\n h)"),
    ("a.py", "from \\\n «a.\\\nb» import c\nx = f'{x['é']}'; from«.»import d"),
    ("a.c", '#define A \\\n 1 /* 😀 */\n#inc\\\nlude \\\n <«a/\\\nb.h»>\n#include "«c.h»"'),
    ("a.ts", '/// <reference path="«é.ts»" />\nimport "«\\x61»"; require(`«b»`)'),
    (
        "a.ts",
        '/* é */ export type * as A from "«a»"\nlet b: import("«./é»").B<C>[], c = require("«c»")',
    ),
    ("a.ts", 'export { a } from "«a»" with { type: "json" }\nexport import b = require("«b»")'),
    ("a.ts", 'interface A {\n  (a: B): C\n  <T>(a: T): C\n}\nimport "«a»"'),
    ("a.vue", '<p>😀</p>\n<script>import "«a»"</script><script setup>\nimport "«b»"</script>'),
    ("a.astro", '---\nimport "«a»"\n---\n<p>é</p><script>import "«b»"</script>'),
    ("a.go", 'package é\nimport (\n\tb "«a/b»"\n\t. `«c»`\n)'),
    ("A.java", "import static «a . /* é */ B.C»; import «d.*»; class A { «e.F» f; }"),
    ("A.cs", "using É = «global::A.B»<int>; class C { «D.@E» e = this.«G»(); }"),
    (
        "a.rs",
        "/* é */ mod «a»; use «b::c» as d; use e::{«f::*», g::{«self»}}; fn h() { «::i::j»() }",
    ),
    ("a.rs", "extern crate «a» as b; macro_rules! m { () => { «$crate::r#c»() } }"),
]


def marked(text, imports):
    """The text with marks around each span, put in from the end as a rewrite would."""
    for span in sorted({written.span for written in imports}, reverse=True):
        place = place_of(span, text)
        text = f"{text[: place.start]}«{text[place]}»{text[place.stop :]}"
    return text


@pytest.mark.parametrize(("path", "source"), SOURCES)
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_a_span_is_exactly_the_name(path, source, encoding, line_end):
    source = source.replace("\n", line_end)
    text = source.replace("«", "").replace("»", "")
    parsed = support_for(language_of(path)).read(text.encode(encoding), suffix_of(path))
    assert parsed.fault is None
    assert marked(text, parsed.imports) == source


@pytest.mark.parametrize(
    ("path", "text"),
    [("a.c", '// crème\n#include "b.h"\n'), ("A.java", "// crème\nimport b.h;\n")],
)
@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_a_span_counts_characters_in_any_encoding(path, text, encoding):
    scan = scanned({path: text.encode(encoding)})
    [found] = scan.imports
    assert text[found.span.start : found.span.end] == found.target == "b.h"
    assert scan.unreadable == []


def test_a_file_that_is_cut_off_inside_a_character_is_reported():
    [unreadable] = scanned({"A.cs": "using A;\nusing B;".encode("utf-16")[:-1]}).unreadable
    assert unreadable == ("A.cs", 2, "byte 0x3b is not valid UTF-16; save the file as UTF-8")


def test_names_on_one_line_with_one_target_are_one_import_with_the_first_span():
    [found] = scanned({"a.py": "import b, b\n", "b.py": ""}).imports
    assert found.span == (7, 8)

"""Where each kind of page holds a diagram, and where it only shows one."""

import re
import textwrap

import pytest

from support import check_files, codes

# In each, the line with `a --> a` is at fault.
MERMAID = "flowchart LR\n%% archline:\na --> a\n"
PLANTUML = "' archline:\ncomponent a\na --> a\n"
PLAIN = "flowchart LR\na --> b\n"


def indented(text, margin="   "):
    return textwrap.indent(text, margin)


DIAGRAMS = {
    "a.adoc": [
        f"= Page\n\n[plantuml, parts, svg]\n----\n{PLANTUML}----\n",
        f"[plantuml#id.wide%interactive,target=parts]\n......\n{PLANTUML}......\n",
        f'["plantuml", "parts"]\n--\n{PLANTUML}--\n',
        f"[c4plantuml]\n.Title\n[[anchor]]\n// why\n[#id,width=20]\n\n----\n{PLANTUML}----\n",
        f"[mermaid]\n{MERMAID}\nProse -> is (no diagram\n",
        f"[source,mermaid]\n....\n{MERMAID}....\n",
        f"[,mermaid]\n----\n{MERMAID}----  \n",
        f"```mermaid\n{MERMAID}```\n",
        f"Section\n-------\n\n[mermaid]\n-------\n{MERMAID}-------\n",
        f"[NOTE]\n====\n* item\n+\n--\n[mermaid]\n----\n{MERMAID}----\n--\n====\n",
        f"====\n[mermaid]\n{MERMAID}====\n",
        f"==== \n[mermaid]\n{MERMAID}====\t\n",
        f"|===\n| One a|[mermaid]\n....\n{MERMAID}....\n|===\n",
        f"ifdef::env-github[]\n[source,mermaid]\nendif::[]\n....\n{MERMAID}....\n",
        f'++++\n<div class="mermaid">\n{MERMAID}</div>\n++++\n',
        f"////\n----\n////\n[mermaid]\n----\n{MERMAID}",
        f"[plantuml]\n----\n@startuml\n{PLANTUML}@enduml\n----\n",
    ],
    "a.rst": [
        f"Page\n====\n\n.. uml::\n\n{indented(PLANTUML)}\nProse -> is (no diagram\n",
        f".. plantuml::\n   :caption: Long,\n      and longer\n   :zoom:\n\n{indented(PLANTUML)}",
        f".. Mermaid ::\n{indented(MERMAID)}",
        f".. mermaid::\n\n{indented(MERMAID, chr(9))}",
        f".. note::\n\n   .. tab:: A\n\n      .. mermaid::\n\n{indented(MERMAID, ' ' * 9)}   (\n",
        f"* .. mermaid::\n\n{indented(MERMAID, ' ' * 5)}\n  Prose (\n",
        f".. |parts| uml::\n\n{indented(PLANTUML)}",
        f".. kroki::\n   :type: plantuml\n\n{indented(PLANTUML)}",
        f".. kroki:: mermaid svg\n\n{indented(MERMAID)}",
        f"Shown::\n\n   text\n\n.. a comment\n.. _target:\n.. mermaid::\n\n{indented(MERMAID)}",
        f"..\n\n   .. mermaid::\n\n{indented(MERMAID, ' ' * 6)}",
        f'.. raw:: html\n\n   <div class="mermaid">\n{indented(MERMAID)}   </div>\n',
    ],
    "a.md": [
        f"```{{mermaid}}\n:caption: Parts\n:align: center\n\n{MERMAID}```\n",
        f"```{{uml}}\n---\ncaption: Parts\n---\n{PLANTUML}```\n",
        f"````{{note}}\n```{{mermaid}}\n{MERMAID}```\n````\n",
        f"```{{eval-rst}}\n.. uml::\n\n{indented(PLANTUML)}```\n",
        f"::::{{note}}\n:::{{mermaid}}\n:zoom:\n{MERMAID}:::\n::::\n",
        f"::: mermaid\n{MERMAID}:::\nProse (\n",
        f"::: dot.parser\n\n:::mermaid\n{MERMAID}:::\n",
        f"```kroki-plantuml\n{PLANTUML}```\n",
        f'<div class="mermaid">\n\n{indented(MERMAID, "    ")}\n</div>\n',
        f'> <pre class="mermaid">\n{indented(MERMAID, "> ")}> </pre>\n',
        f'- item\n\n    <div class="mermaid">\n{indented(MERMAID, "    ")}    </div>\n',
        f'Write `<!--` or ``<script>``.\n\n<div class="mermaid">\n{MERMAID}</div>\n',
        f'{{{{< mermaid align="left" >}}}}\n{MERMAID}{{{{< /mermaid >}}}}\nProse (\n',
        f"{{{{%mermaid%}}}}\n{MERMAID}{{{{% / mermaid %}}}}\n",
        f"{{{{< mermaid >}}}}\n```mermaid\n{MERMAID}```\n{{{{< /mermaid >}}}}\n",
        f"{{% plantuml %}}\n{PLANTUML}{{% endplantuml %}}\n",
        f"{{% mermaid() %}}\n{MERMAID}{{% end %}}\n",
        f'::uml:: format="png"\n{PLANTUML}::end-uml::\n',
        f"@startuml\n{PLANTUML}@enduml\nProse -> (\n",
    ],
    "a.mdx": [
        f"<Mermaid\n  chart={{`{MERMAID}`}}\n/>\n",
        f'<div className="mermaid">\n{{`{MERMAID}`}}\n</div>\n',
    ],
    "a.qmd": [f"```{{mermaid}}\n%%| label: fig-parts\n{MERMAID}```\n"],
    "a.html": [
        f'<body><pre class="mermaid">\n{MERMAID}</pre></body>',
        f"<DIV id=x CLASS='wide mermaid dark'>{MERMAID.rstrip()}</DIV><p>Prose (</p>",
        f'<div\n  title="a > b"\n  class=mermaid\n>\n{MERMAID}</div\n>',
        '<pre class="mermaid">\nflowchart LR\n%% archline:\na[&quot;(&quot;] --&gt;&nbsp;a\n</pre>',
        f'<div class="mermaid">\n{MERMAID}a["<div>One</div><br/>Two"]\n</div>',
        f'<pre class="mermaid"><!-- ignore -->{{% raw %}}\n{MERMAID}{{% endraw %}}</pre>',
        f'<pre><code class="language-mermaid">{MERMAID}</code></pre>',
        f'<pre class="mermaid"><code\n><span>{MERMAID}</span></code></pre>',
        f'<pre class="plantuml">\n{PLANTUML}</pre>'.replace("' ", "&#39; "),
        f'<script src="mermaid.js"></script><!-- x --><div class="mermaid">\n{MERMAID}',
    ],
}
NO_DIAGRAMS = {
    "a.adoc": [
        f"[source,asciidoc]\n-----\n[plantuml]\n----\n{PLANTUML}----\n-----\n",
        f"....\n[mermaid]\n----\n{MERMAID}----\n....\n",
        f"////\n[plantuml]\n----\n{PLANTUML}----\n////\n",
        f"[comment]\n--\n[plantuml]\n----\n{PLANTUML}----\n--\n",
        f"// [plantuml]\n----\n{PLANTUML}----\n",
        f"[source,plantuml]\n----\n{PLANTUML}----\n",
        indented(f"[plantuml]\n----\n{PLANTUML}----\n"),
        f"[[mermaid]]\n----\n{MERMAID}----\n",
        f"[#mermaid]\n----\n{MERMAID}----\n",
        "----\nplantuml::parts.txt[]\n----\n",
    ],
    "a.rst": [
        f"Write this::\n\n   .. uml::\n\n{indented(PLANTUML, ' ' * 6)}",
        f"- Write this::\n\n    .. uml::\n\n{indented(PLANTUML, ' ' * 6)}",
        f".. code-block:: rst\n\n   .. uml::\n\n{indented(PLANTUML, ' ' * 6)}",
        f".. code-block:: mermaid\n\n{indented(MERMAID)}",
        f"..\n   .. uml::\n\n{indented(PLANTUML, ' ' * 6)}",
        f".. old:\n\n   .. uml::\n\n{indented(PLANTUML, ' ' * 6)}",
        f".. uml:\n\n{indented(PLANTUML)}",
    ],
    "a.md": [
        f'```html\n<div class="mermaid">\n{MERMAID}</div>\n```\n',
        f"~~~\n{{{{< mermaid >}}}}\n{MERMAID}{{{{< /mermaid >}}}}\n~~~\n",
        f"````md\n```mermaid\n{MERMAID}```\n````\n",
        f"````{{code-block}} md\n```mermaid\n{MERMAID}```\n````\n",
        f'::::{{code-block}} html\n<div class="mermaid">\n{MERMAID}</div>\n::::\n',
        f'Write `<div class="mermaid">` above\n{MERMAID}',
        f'Write this:\n\n    <div class="mermaid">\n{indented(MERMAID, "    ")}    </div>\n',
        f"Write this:\n\n{indented(f'```mermaid{chr(10)}{PLAIN}```', '    ')}\n",
        f"<!--\n```mermaid\n{PLAIN}```\n-->\n",
        f'<!-- <div class="mermaid">\n{MERMAID}</div> -->\n',
        f"{{{{</* mermaid */>}}}}\n{MERMAID}{{{{</* /mermaid */>}}}}\n",
        f'{{% highlight html %}}\n<div class="mermaid">\n{MERMAID}</div>\n{{% endhighlight %}}\n',
        "```dot\n{{=it.name}}\n```\n",
        "```mermaid\n```\n",
    ],
    "a.html": [
        f'<pre>&lt;div class="mermaid"&gt;\n{MERMAID}&lt;/div&gt;</pre>',
        f'<script>x = `<div class="mermaid">\n{MERMAID}</div>`</script>',
        f'<textarea><div class="mermaid">\n{MERMAID}</div></textarea>',
        f'<div class="mermaid-wrapper" data-class="mermaid" id="mermaid">\n{MERMAID}</div>',
        '<div class="mermaid">{{ .Inner }}</div><div class="mermaid"></div>',
        '<div class="mermaid"><svg><g/></svg></div><div class="plantuml"><p><img/></p></div>',
    ],
}


def cases(table):
    return [(name, page) for name, pages in table.items() for page in pages]


def rows(files):
    return check_files(files)["diagrams"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("name", "page"), cases(DIAGRAMS))
def test_a_diagram_is_judged_at_the_line_of_its_page(name, page, newline):
    line = page[: re.search(r"a(\[.*\])? --", page).start()].count("\n") + 1
    report = check_files({name: page.replace("\n", newline)})
    found = [(each["code"], each["file"], each["line"]) for each in report["findings"]]
    assert (found, report["warnings"]) == ([("UML022_CYCLE", name, line)], [])
    assert [row["name"] for row in report["diagrams"]] == [name]


@pytest.mark.parametrize(("name", "page"), cases(DIAGRAMS))
def test_without_its_comment_a_diagram_is_listed(name, page):
    [row] = rows({name: page.replace("archline:", "")})
    assert (row["name"], row["skipped"]) == (name, "it has no `archline:` comment")


@pytest.mark.parametrize(("name", "page"), cases(NO_DIAGRAMS))
def test_what_only_shows_the_syntax_is_no_diagram(name, page):
    assert rows({name: page.replace("archline:", "comment")}) == []


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("a.adoc", f"[source,plantuml]\n----\n{PLANTUML}----\n"),
        ("a.md", f"{{{{< diagram >}}}}\n{MERMAID}{{{{< /diagram >}}}}\n"),
        ("a.html", "<my-chart>\nflowchart LR\n%% archline:\n%% archline: reconcile\n</my-chart>"),
    ],
)
def test_a_comment_in_an_unknown_form_is_listed(name, page):
    [row] = rows({name: page})
    assert (row["name"], row["line"]) == (name, 3)
    assert "in no kind of block" in row["skipped"]


@pytest.mark.parametrize("margin", ["- item\n\n", "!!! note\n\n", "1. one\nlazy\n\n", "<Tab>\n\n"])
def test_a_fence_that_is_nested_is_no_indented_code(margin):
    assert len(rows({"a.md": margin + indented(f"```mermaid\n{PLAIN}```\n", "    ")})) == 1


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("docs/a.rst", ".. uml:: {}\n   :alt: Parts\n"),
        ("docs/a.md", "```{{uml}} {}\n```\n"),
        ("docs/a.md", '{{{{< plantuml file="{}" >}}}}\n'),
        ("docs/a.adoc", "plantuml::{}[format=svg]\n"),
        ("docs/a.adoc", "[plantuml]\n----\ninclude::{}[]\n----\n"),
    ],
)
class TestABlockThatShowsAFile:
    @pytest.mark.parametrize(
        "target", ["uml/b.puml", "/uml/b.puml", "{dir}/b.puml", "example$b.puml"]
    )
    def test_leaves_it_to_that_file(self, name, page, target):
        files = {name: page.format(target), "docs/uml/b.puml": PLANTUML}
        assert [row["name"] for row in rows(files)] == ["docs/uml/b.puml"]

    @pytest.mark.parametrize("target", ["b.txt", "gone.puml", "https://example.invalid/b.puml"])
    def test_is_listed_if_that_is_no_diagram_file(self, name, page, target):
        [row] = rows({name: page.format(target), "docs/b.txt": PLANTUML})
        assert (row["name"], target in row["skipped"]) == (name, True)

    def test_has_it_judged_when_the_page_is_named(self, name, page, folder):
        folder.write({name: page.format("b.puml"), "docs/b.puml": PLANTUML})
        assert codes(folder.report("check", name)) == ["UML022_CYCLE"]


def test_asciidoc_includes_a_part_of_a_diagram():
    page = "[plantuml]\n----\n' archline:\ninclude::part.iuml[]\n----\n"
    [finding] = check_files({"a.adoc": page, "part.iuml": "component a\na --> a\n"})["findings"]
    assert (finding["code"], finding["file"], finding["line"]) == ("UML022_CYCLE", "part.iuml", 2)


def test_an_element_that_opts_in_is_never_taken_for_a_template():
    page = f'<div class="mermaid">{{{{ header }}}}\n{MERMAID}</div>'
    assert codes(check_files({"a.html": page})) == ["GRAPH_INVALID"]


def test_an_actor_on_the_first_line_is_no_option():
    page = ".. uml::\n   :user: --> [a]\n   ' archline:\n"
    assert [(row["nodes"], row["edges"]) for row in rows({"a.rst": page})] == [(2, 1)]


@pytest.mark.parametrize("name", ["a.md", "a.html", "a.rst", "a.adoc"])
@pytest.mark.parametrize(
    "filler",
    [b"caf\xe9", b"\0\1\2", b"x" * 2**21, b'<div a="' * 9999, b"{{< a " * 9999, b"[a ` " * 9999],
    ids=["latin-1", "binary", "a long line", "tags", "shortcodes", "brackets"],
)
def test_whatever_else_a_page_holds_is_no_fault(name, filler):
    page = filler + b"\nWe use archline and mermaid.\n"
    assert check_files({name: page, "b.mmd": "classDiagram\nclass a"})["summary"]["errors"] == 0


def test_a_long_line_beside_a_diagram_is_no_fault():
    page = f'<img src="{"x" * 2**21}">\n<div class="mermaid">\n{MERMAID}</div>'
    assert codes(check_files({"a.html": page})) == ["UML022_CYCLE"]


def test_a_page_in_another_encoding_has_its_diagrams_listed(folder):
    page = '<p>Café</p><div class="mermaid">graph LR; a --> {}</div>'
    folder.write({"a.html": page.format("b").encode("latin-1")})
    folder.write({"b.html": page.format("é").encode("latin-1")})
    assert folder.report("check")["summary"]["skipped"] == 2
    assert codes(folder.report("check", "a.html", "b.html")) == ["GRAPH_INVALID"]


def test_a_link_to_a_page_that_is_not_built_is_no_fault(repo):
    (repo.root / "index.html").symlink_to("build/index.html")
    repo.write({"b.mmd": "classDiagram\na --> b\nclass a\nclass b"})
    repo.git("add", ".")
    assert codes(repo.report("check")) == codes(repo.report("check", "--staged")) == []


@pytest.mark.parametrize(
    ("path", "filler", "diagram"),
    [
        ("a.md", "`<!--` `<script ` `{/*` `{% comment ` ", f"```mermaid\n{MERMAID}```\n"),
        ("a.html", '<p title="<!--">', f'<div class="mermaid">{MERMAID}</div>'),
        ("a.adoc", "a|[a ", f"[mermaid]\n----\n{MERMAID}----\n"),
    ],
)
def test_a_diagram_is_found_after_many_openers_that_open_nothing(path, filler, diagram):
    page = filler * 10_000 + "\n\n" + diagram
    assert codes(check_files({path: page})) == codes(check_files({path: diagram})) != []


def test_an_entity_of_endless_digits_is_no_character():
    page = f'<div class="mermaid">{MERMAID}a["&#{"1" * 5000};"]</div>'
    assert codes(check_files({"a.html": page})) == ["UML022_CYCLE"]

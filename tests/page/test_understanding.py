"""Reading a diagram on the page."""

import re

from support import graph


def test_it_lists_every_diagram_and_links_the_levels(nested_repo, open_editor):
    inner = graph("api>db", title="Inside", archline={"parent": "a.graph.json"})
    nested_repo.commit(
        {"inner.graph.json": inner, "flow.puml": "@startuml\n[a] --> [b]\n@enduml\n"}
    )
    editor = open_editor(nested_repo)
    editor.click("api")
    editor.section("Refined in").get_by_role("link", name="Inside").click()
    editor.shows("#heading h1", "Inside")
    editor.expect(editor.page.locator('[data-selected="api"]')).to_be_attached()
    editor.page.locator("#heading").get_by_role("link").click()
    editor.expect(editor.box("web")).to_be_attached()

    editor.page.get_by_role("link", name=re.compile("flow.puml read-only")).click()
    editor.shows("#save-status", "Read-only")
    editor.shows("#panel", "Edit flow.puml, and the picture follows")
    editor.drag("a", 60, 60)
    editor.click("a")
    editor.press("Delete", "n")
    editor.expect(editor.page.locator("input")).to_have_count(0)
    assert nested_repo.git("status", "--short") == ""


def test_it_pans_zooms_fits_and_finds(nested):
    fitted = nested.place("web")
    nested.hold((280, 400), (330, 430))
    nested.page.mouse.up()
    assert round(nested.place("web")["x"] - fitted["x"]) == 50
    nested.press("+")
    assert nested.place("web")["width"] > fitted["width"] * 1.2
    nested.press("f")
    assert nested.place("web") == fitted

    nested.press(*["Control+ArrowDown"] * 9)
    assert nested.place("mail")["y"] < 0
    nested.find("mai")
    nested.shows("#panel h2", "mail")
    assert 0 < nested.place("mail")["y"] < 800


def test_a_container_closes_and_search_opens_it(nested):
    web = nested.place("web")
    nested.page.mouse.dblclick(*nested.grip("back"))
    nested.expect(nested.box("api")).to_have_count(0)
    nested.expect(nested.arrow("web", "back").locator("title")).to_be_attached()
    assert nested.place("web") == web
    nested.find("db")
    nested.expect(nested.arrow("api", "db")).to_be_attached()


def test_focus_and_paths(nested):
    nested.click("web")
    assert nested.lit() == {"web>api", "web>mail"}
    nested.button("Uses").click()
    nested.button("All the way").click()
    assert nested.lit() == {"web>api", "web>mail", "api>db"}
    nested.expect(nested.section("In focus")).to_contain_text("db2 steps")

    nested.click("db")
    nested.press("Shift+U")
    assert nested.lit() == {"api>db"}
    nested.press("w")
    nested.enter("web")
    nested.shows("#panel", "No path leads from db to web.")
    nested.button("Reverse").click()
    assert nested.lit() == {"web>api", "api>db"}
    nested.expect(nested.section("Paths")).to_contain_text("web→ api→ db")


def test_an_edge_shows_its_imports_and_a_finding_leads_to_its_place(shop):
    shop.click_arrow("web", "orders")
    shop.expect(shop.section("Imports")).to_contain_text(re.compile(r"src/web/__init__\.py:\d+"))

    shop.repo.write({"src/web/bad.py": "\nimport stock\n"})
    shop.expect(shop.arrow("web", "stock")).to_have_attribute(
        "data-finding", "SRC_DISALLOWED_IMPORT"
    )
    shop.button("Findings 1").click()
    errors = shop.section("Errors")
    errors.get_by_role("button", name="src/web/bad.py:2").click()
    assert shop.lit() == {"web>stock"}
    shop.expect(errors).to_contain_text("Stock changes only through an order.")
    shop.expect(errors).to_contain_text("remove the import, or change R1")

    assert shop.repo.archline("baseline").returncode == 0
    shop.expect(shop.section("Recorded debt")).to_contain_text("web may not depend on stock")
    shop.shows("#panel", "No new findings")


def test_an_overview_says_what_it_hides_and_a_selection_lights_that(dense_repo, open_editor):
    editor = open_editor(dense_repo, "a.graph.json")
    editor.shows("#caption", "105 of 120 edges hidden")
    editor.expect(editor.arrow("n0", "n9")).to_have_count(0)
    editor.click("n0")
    assert len(editor.lit()) == 15
    routed = editor.page.locator('[data-lit-from="n0"][data-lit-to="n9"] title')
    editor.expect(routed).to_be_attached()
    editor.button("Show all edges").click()
    editor.expect(editor.page.locator("#picture .arrow title")).to_have_count(120)


def test_the_matrix_by_pointer_and_by_keys(nested):
    nested.button("Matrix").click()
    nested.button("web uses api: 1 edge").click()
    nested.shows("#panel h2", "web → api")
    nested.page.locator("#matrix").get_by_role("button", name="Close back").click()
    nested.expect(nested.page.locator("#matrix .cell")).to_have_count(2)
    nested.find("web")
    nested.press("ArrowRight")
    nested.shows("#panel h2", "web → ")


def test_a_large_diagram_makes_only_what_is_in_view(repo, open_editor):
    nodes = [{"id": f"n{n}", "x": n % 30 * 120, "y": n // 30 * 80} for n in range(600)]
    repo.commit({"a.graph.json": graph(*nodes, *(f"n{n}>n{n + 1}" for n in range(599)))})
    editor = open_editor(repo, "a.graph.json")
    editor.press("m")
    editor.find("n590")
    editor.expect(editor.button("n589 uses n590: 1 edge")).to_be_in_viewport()
    editor.expect(editor.page.locator("#outline [aria-current]")).to_have_text("n590")
    assert editor.page.locator("#matrix .cell").count() < 40
    assert editor.page.locator(".outline-row").count() < 40

    editor.press("m")
    editor.expect(editor.arrow("n589", "n590")).to_be_attached()
    editor.expect(editor.box("n0")).to_have_count(0)
    editor.press("f")
    editor.expect(editor.page.locator("#picture .box")).to_have_count(600)


def test_what_this_branch_changed(nested):
    nested.repo.git("switch", "--quiet", "--create", "work")
    nested.agent("node", "add", "cache")
    nested.agent("edge", "rm", "web", "mail")
    nested.repo.commit({nested.path: nested.repo.read(nested.path)})
    nested.button("Changes").click()
    nested.button("Compare with main").click()
    nested.expect(nested.box("cache")).to_have_attribute("data-change", "added")
    nested.expect(nested.section("Edges")).to_contain_text("web → mailremoved")

    nested.button("Another ref…").click()
    nested.enter("no-such-ref")
    nested.shows("#toasts", "no-such-ref")
    nested.expect(nested.arrow("web", "mail")).to_have_count(0)


def test_a_link_restores_the_view_and_back_undoes_a_step(nested, open_editor):
    nested.button("Close back").click()
    nested.click("web")
    nested.press("u", "1")
    nested.page.wait_for_url(re.compile(r"uses=web.*,1$"))
    other = open_editor(nested.repo, server=nested.server)
    other.page.goto(nested.page.url)
    other.shows("#focus-bar", "What web uses")
    assert other.lit() == {"web>back", "web>mail"}
    assert abs(other.place("web")["x"] - nested.place("web")["x"]) <= 1

    nested.page.go_back()
    nested.expect(nested.page.locator("#focus-bar")).to_be_hidden()
    nested.page.go_back()
    nested.expect(nested.box("api")).to_be_attached()
    nested.page.go_forward()
    nested.expect(nested.box("api")).to_have_count(0)


def test_export(nested, open_file, tmp_path):
    for choice, name in (("For a README", "a.svg"), ("This page in one file", "a.html")):
        nested.button("Export").click()
        with nested.page.expect_download() as download:
            nested.page.get_by_role("button", name=choice).click()
        download.value.save_as(tmp_path / name)
    assert 'data-id="web"' in (tmp_path / "a.svg").read_text()
    nested.expect(open_file(tmp_path / "a.html").box("web")).to_be_visible()


def test_the_theme_follows_the_system_until_it_is_switched(shop):
    root = shop.page.locator("html")
    shop.shows("#legend", "Python package")
    shop.page.emulate_media(color_scheme="dark")
    shop.expect(root).to_have_css("background-color", "rgb(15, 20, 27)")
    shop.button("Light or dark").click()
    shop.page.reload()
    shop.expect(root).to_have_attribute("data-theme", "light")
    shop.expect(root).to_have_css("background-color", "rgb(255, 255, 255)")


def test_a_check_that_cannot_run_is_no_all_clear(shop):
    shop.button("Findings").click()
    shop.shows("#panel", "No findings")
    shop.repo.write({"archline.toml": "exclued = []"})
    shop.shows("#panel", "The check cannot run: archline.toml")
    shop.expect(shop.panel).not_to_contain_text("No findings")


def test_a_long_column_opens_readable_at_its_top(repo, open_editor):
    nodes = [{"id": f"n{n}", "x": 0, "y": 100 * n} for n in range(30)]
    repo.commit({"a.graph.json": graph(*nodes, *(f"n{n}>n{n + 1}" for n in range(29)))})
    editor = open_editor(repo, "a.graph.json")
    editor.expect(editor.box("n0")).to_be_in_viewport()
    assert editor.place("n0")["height"] >= 30
    editor.press("f")
    editor.expect(editor.box("n29")).to_be_in_viewport()

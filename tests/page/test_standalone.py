"""The page as one file."""

from archline.page.standalone import standalone_page


def test_it_is_the_same_each_time_and_has_no_editing_module():
    page = standalone_page(b'{"title":"</script>"}', "<b>", "")
    assert page == standalone_page(b'{"title":"</script>"}', "<b>", "")
    assert page.count("</script>") == 2 and "<b>" not in page
    assert "default-src 'none'; script-src 'sha256-" in page
    assert 'modules["viewer.js"]' in page
    for absent in ('modules["edit/', 'modules["live/', "fetch(", "unsafe-", 'href="page/'):
        assert absent not in page


def test_it_can_be_explored_but_not_edited(nested_repo, open_file):
    nested_repo.archline("render", "a.graph.json", "-o", "a.html")
    viewer = open_file(nested_repo.root / "a.html")
    viewer.click("back")
    viewer.press("c")
    viewer.expect(viewer.box("api")).to_have_count(0)
    viewer.click_arrow("web", "back")
    viewer.shows("#panel h2", "web → api")

    viewer.find("web")
    viewer.press("u", "Delete", "n")
    viewer.page.reload()
    viewer.shows("#focus-bar", "What web uses")
    assert viewer.lit() == {"web>back", "web>mail"}
    viewer.expect(viewer.page.locator("input")).to_have_count(0)
    viewer.press("m")
    viewer.expect(viewer.button("api uses db: 1 edge")).to_be_visible()


def test_it_lights_and_shows_the_edges_that_its_overview_hides(dense_repo, open_file):
    dense_repo.archline("render", "a.graph.json", "-o", "a.html")
    viewer = open_file(dense_repo.root / "a.html")
    viewer.click("n0")
    assert len(viewer.lit()) == 15
    viewer.button("Show all edges").click()
    viewer.expect(viewer.page.locator("#picture .arrow")).to_have_count(120)
    viewer.button("Show the overview").click()
    viewer.expect(viewer.page.locator("#picture .arrow")).to_have_count(15)


def test_an_excerpt_is_the_whole_of_its_page(nested_repo, open_file):
    nested_repo.archline("render", "a.graph.json", "--focus", "mail", "-o", "focus.html")
    viewer = open_file(nested_repo.root / "focus.html")
    viewer.expect(viewer.page.locator("#picture [data-id]")).to_have_count(2)
    viewer.click("mail")
    assert viewer.lit() == {"web>mail"}

    nested_repo.archline("render", "a.graph.json", "--depth", "1", "-o", "depth.html")
    viewer = open_file(nested_repo.root / "depth.html")
    viewer.click("back")
    assert viewer.lit() == {"web>back"}

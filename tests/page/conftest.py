"""Driving the page as a user does."""

import json
import re

import pytest

from archline import serialize_graph
from support import graph

SHOP = "docs/shop.graph.json"


class Editor:
    """One open page. `repo` and `server` are what it shows, if it is the live page."""

    def __init__(self, page, repo=None, server=None, path=None):
        from playwright.sync_api import expect  # only tests with a browser get this far

        self.expect = expect
        self.page = page
        self.repo = repo
        self.server = server
        self.path = path
        self.panel = page.locator("#panel")

    def box(self, name):
        return self.page.locator(f"#picture [data-id={json.dumps(name, ensure_ascii=False)}]")

    def arrow(self, source, target):
        return self.page.locator(f'#picture [data-from="{source}"][data-to="{target}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, label):
        return self.panel.get_by_label(label, exact=True)

    def section(self, heading):
        return self.panel.get_by_role("region", name=heading, exact=True)

    def place(self, name):
        """Where a box is on the screen."""
        self.expect(self.box(name)).to_be_attached()
        place = self.page.evaluate(
            """(name) => [...document.querySelectorAll("#picture [data-id]")]
                .find((box) => box.dataset.id === name)
                .querySelector("rect").getBoundingClientRect().toJSON()""",
            name,
        )
        return {side: round(pixels, 1) for side, pixels in place.items()}

    def grip(self, name):
        """A point on a box, or on a container's title."""
        place = self.place(name)
        return place["x"] + place["width"] / 2, place["y"] + min(place["height"] / 2, 12)

    def click(self, name):
        self.page.mouse.click(*self.grip(name))

    def click_arrow(self, source, target):
        point = self.arrow(source, target).evaluate(
            """(arrow) => {
                const line = arrow.querySelector(".line");
                const { x, y } = line.getPointAtLength(line.getTotalLength() / 4);
                return new DOMPoint(x, y).matrixTransform(line.getScreenCTM()).toJSON();
            }"""
        )
        self.page.mouse.click(point["x"] + 3, point["y"])

    def hold(self, start, end):
        """Press at one point and move to another, without letting go."""
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)

    def drag(self, name, right, down):
        x, y = self.grip(name)
        self.hold((x, y), (x + right, y + down))
        self.page.mouse.up()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def enter(self, text):
        self.page.keyboard.type(text)
        self.press("Enter")

    def find(self, text):
        self.press("/")
        self.enter(text)

    def set_field(self, label, text):
        self.field(label).fill(text)
        self.field(label).press("Enter")

    def shows(self, selector, words):
        self.expect(self.page.locator(selector)).to_contain_text(words)

    def lit(self):
        """The arrows that stand out, as "a>b"."""
        return set(
            self.page.locator("#lit .arrow").evaluate_all(
                "(all) => all.map(({ dataset }) => dataset.litFrom + '>' + dataset.litTo)"
            )
        )

    def saved(self):
        """Waits until all is saved, and returns the file's nodes by id."""
        self.expect(self.page.locator("#save-status")).to_have_text("Saved")
        return {node["id"]: node for node in self.document()["nodes"]}

    def saved_edges(self):
        self.saved()
        return {f"{edge['from']}>{edge['to']}": edge for edge in self.document().get("edges", [])}

    def document(self):
        return json.loads(self.repo.read(self.path))

    def changed_lines(self):
        """The lines that differ from the last commit, each with its + or -."""
        self.saved()
        return re.findall(r"^[+-] .*", self.repo.git("diff", "--unified=0"), re.MULTILINE)

    def agent(self, noun, verb, *arguments):
        """Another writer's edit, through the command line."""
        done = self.repo.archline(noun, verb, self.path, *arguments)
        assert done.returncode == 0, done.output


@pytest.fixture
def open_editor(serve, new_page):
    """`open_editor(repo, path)` serves a repository and opens a diagram of it."""

    def start(repo, path=None, server=None, **options):
        editor = Editor(new_page(**options), repo, server or serve(repo), path)
        editor.page.goto(editor.server.url + (f"#diagram={path}" if path else ""))
        if path:
            editor.expect(editor.page.locator("#picture [data-id]").first).to_be_attached()
        return editor

    return start


@pytest.fixture
def open_file(new_page):
    """`open_file(path)` opens a one-file page."""

    def start(path):
        editor = Editor(new_page())
        editor.page.goto(path.as_uri())
        return editor

    return start


@pytest.fixture
def shop(example, open_editor):
    """The example, held to its code."""
    document = json.loads(example.read(SHOP))
    document["archline"]["reconcile"] = True
    example.commit({SHOP: serialize_graph(document)})
    return open_editor(example, SHOP)


@pytest.fixture
def nested_repo(repo):
    """web uses api and mail. api uses db, and those two are in the container back."""
    nodes = [
        {"id": "back", "container": True},
        {"id": "web", "x": 100, "y": 0},
        {"id": "api", "parent": "back", "x": 0, "y": 140},
        {"id": "db", "parent": "back", "x": 0, "y": 260},
        {"id": "mail", "x": 240, "y": 140},
    ]
    repo.commit({"a.graph.json": graph(*nodes, "web>api", "web>mail", "api>db")})
    return repo


@pytest.fixture
def nested(nested_repo, open_editor):
    return open_editor(nested_repo, "a.graph.json")


@pytest.fixture
def dense_repo(repo):
    """Sixteen nodes, each of which uses all the later ones."""
    edges = [f"n{one}>n{other}" for one in range(16) for other in range(one + 1, 16)]
    nodes = [{"id": f"n{n}", "x": n % 4 * 160, "y": n // 4 * 120} for n in range(16)]
    repo.commit({"a.graph.json": graph(*nodes, *edges)})
    return repo

import pytest

from archline.checker.config.model import ConfigError
from support import check_files, codes, graph

LONELY = {f"{folder}/x.graph.json": graph("n") for folder in ("a", "b", "b/c")}


def severities(config, name="archline.toml"):
    report = check_files(LONELY | {name: config})
    return {f["file"].removesuffix("/x.graph.json"): f["severity"] for f in report["findings"]}


def test_include_and_exclude():
    assert list(severities('include = ["b/"]\nexclude = ["**/c"]')) == ["b"]
    assert list(severities('\ufeff[tool.archline]\r\nexclude = ["b"]', "pyproject.toml")) == ["a"]


def test_the_last_override_wins():
    config = """
    severity = {UML020_ISOLATED_NODE = "error"}
    [[override]]
    paths = ["b"]
    severity = {UML020_ISOLATED_NODE = "off"}
    [[override]]
    paths = ["b/c"]
    severity = {UML020_ISOLATED_NODE = "warning"}
    """
    assert severities(config) == {"a": "error", "b/c": "warning"}


def test_an_override_names_a_matrix():
    config = 'matrix = "open.json"\n[[override]]\npaths = ["b"]\nmatrix = "shut.json"'
    files = {f"{folder}/x.graph.json": graph("p>q") for folder in "ab"}
    files |= {"archline.toml": config, "open.json": {}, "shut.json": {"default": "deny"}}
    assert [f["file"] for f in check_files(files)["findings"]] == ["b/x.graph.json"]


def test_a_configured_matrix_that_is_missing():
    files = {"x.graph.json": graph("p>q"), "archline.toml": 'matrix = "gone.json"'}
    assert codes(check_files(files)) == ["MATRIX_INVALID"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# exclud = 1\nexclud = []", ':2: exclud .* did you mean "exclude"'),
        ('[severity]\nUML022_CYCLES = "off"', ':2: .* did you mean "UML022_CYCLE"'),
        ('[severity]\nUML022_CYCLE = "info"', ":2: .* error, warning or off"),
        ('[[override]]\npaths = ["a"]\n[[override]]\npath = ["b"]', ':4: .* mean "paths"'),
        ('[[override]]\nmatrix = "m.json"', ":1: .* needs paths"),
        ('[override]\npaths = ["a"]', ":1: override must be"),
        ('exclude = "a"', ":1: exclude must be a list"),
        ("include = []", ":1: include is empty"),
        ('matrix = "../m.json"', ":1: matrix takes paths"),
        ('matrix = "."', ":1: matrix must name a file"),
        ("\nexclude = [", ":2: not valid TOML"),
        ('["at line 9, column 1"]\n["at line 9, column 1"]', ":2: not valid TOML"),
        (f"[gate]\nmaxNewErrors = {2**64}", ":2: gate.maxNewErrors is larger than the limit"),
        pytest.param("typeOnly = 0x" + "f" * 4000, ":1: .* limit of 64 bits", id="huge"),
        pytest.param("\ninclude = [{" + "a." * 900 + "a = 1}]", ":2: .* 200 levels", id="deep"),
    ],
)
def test_faults(text, message):
    with pytest.raises(ConfigError, match=f"^archline.toml{message}"):
        severities(text)


@pytest.mark.parametrize("code", ["GRAPH_INVALID", "MATRIX_INVALID", "LIMIT_EXCEEDED"])
@pytest.mark.parametrize("level", ["warning", "off"])
@pytest.mark.parametrize("start", ["", '[[override]]\npaths = ["a"]\n'])
def test_codes_that_cannot_be_lowered(code, level, start):
    with pytest.raises(ConfigError, match="cannot be lowered"):
        severities(f'{start}severity.{code} = "{level}"')


def test_a_fault_in_pyproject_has_its_own_line():
    with pytest.raises(ConfigError, match=r"^pyproject\.toml:4: "):
        severities('[tool.x]\nexclude = 1\n[tool.archline]\nexclude = "a"', "pyproject.toml")


def test_two_configs_are_refused():
    with pytest.raises(ConfigError, match="keep one"):
        check_files({"archline.toml": "", "pyproject.toml": "[tool.archline]"})

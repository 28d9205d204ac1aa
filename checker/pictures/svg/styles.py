"""The colours and letters of a picture, as CSS.

Colours are written out, and are no variables, which few programs other than browsers can read.
"""

from typing import Literal, NamedTuple

from archline.checker.pictures.frames import TITLE_FONT
from archline.checker.pictures.sizes import LABEL_FONT, NOTE_FONT, SMALL_FONT

Theme = Literal["auto", "light", "dark"]
HEADING_FONT = 20


class _Tint(NamedTuple):
    fill: str
    stroke: str


class _Palette(NamedTuple):
    paper: str
    ink: str
    faint_ink: str
    arrow: str
    box: _Tint
    outside: _Tint
    container: _Tint
    inner_container: str
    lane: _Tint
    panel: _Tint
    region: str
    kinds: tuple[_Tint, ...]  # none is red, amber or green, which are for the marks
    marks: dict[str, _Tint]  # a later one wins


_LIGHT = _Palette(
    paper="#ffffff",
    ink="#1b2533",
    faint_ink="#556274",
    arrow="#7d8a9c",
    box=_Tint("#ffffff", "#8fa3bf"),
    outside=_Tint("#f1f2f4", "#b4bac4"),
    container=_Tint("#f0f4fb", "#cbd7ea"),
    inner_container="#e4ebf7",
    lane=_Tint("#f8f9fb", "#e4e7ec"),
    panel=_Tint("#fcfbf7", "#dfdacb"),
    region="#8b84b8",
    kinds=(
        _Tint("#e6efff", "#6d97e0"),
        _Tint("#def5f3", "#46a8a1"),
        _Tint("#efe9ff", "#9a83dd"),
        _Tint("#f3ede4", "#ad9570"),
        _Tint("#fbe8f6", "#cc7fbb"),
        _Tint("#def3fc", "#4aa6cf"),
        _Tint("#eef1dc", "#99a356"),
        _Tint("#e6e9ef", "#76839a"),
    ),
    marks={
        "recorded": _Tint("#fdfbf5", "#bf9f66"),
        "changed": _Tint("#f3edff", "#8250df"),
        "added": _Tint("#e4f7e9", "#1f8a45"),
        "removed": _Tint("#fdf5f5", "#c4797d"),
        "warning": _Tint("#fff8e6", "#c77c02"),
        "error": _Tint("#ffecec", "#d9363e"),
    },
)
_DARK = _Palette(
    paper="#0f141b",
    ink="#e4eaf2",
    faint_ink="#9aa7b8",
    arrow="#6f7f94",
    box=_Tint("#1d2735", "#50668a"),
    outside=_Tint("#191d24", "#444c59"),
    container=_Tint("#141c28", "#2b394e"),
    inner_container="#182334",
    lane=_Tint("#12181f", "#222a35"),
    panel=_Tint("#1b1c1d", "#3e3d38"),
    region="#8d86bd",
    kinds=(
        _Tint("#182a4a", "#4f7fd1"),
        _Tint("#123232", "#36958f"),
        _Tint("#272047", "#846cd0"),
        _Tint("#2e281f", "#957f5c"),
        _Tint("#371e35", "#b063a1"),
        _Tint("#122e3e", "#3a93bd"),
        _Tint("#272b17", "#868f47"),
        _Tint("#242a35", "#76839a"),
    ),
    marks={
        "recorded": _Tint("#26231c", "#9c8350"),
        "changed": _Tint("#2a2044", "#b392f0"),
        "added": _Tint("#13301f", "#4cc274"),
        "removed": _Tint("#1d1619", "#a9666b"),
        "warning": _Tint("#33290f", "#e3a92e"),
        "error": _Tint("#3b181c", "#f4666d"),
    },
)
KIND_STYLES = len(_LIGHT.kinds)

_SHAPES = {
    "text": f"font-family:Helvetica,Arial,'Liberation Sans',sans-serif;font-size:{NOTE_FONT}px",
    ".heading": f"font-size:{HEADING_FONT}px;font-weight:700",
    ".title": f"font-size:{TITLE_FONT}px;font-weight:700",
    ".box text": f"font-size:{LABEL_FONT}px;text-anchor:middle",
    ".box .small,.arrow-label text": f"font-size:{SMALL_FONT}px;text-anchor:middle",
    ".box rect": "stroke-width:1.2",
    ".box.closed text:first-of-type": "font-weight:700",
    ".line,.leader": "fill:none;stroke-width:1.3",
    ".box.error rect,.container.error rect,.error .line": "stroke-width:2",
    ".box.warning rect,.container.warning rect,.warning .line": "stroke-width:2",
    ".box[data-change] rect,[data-change] .line,.box.focus rect": "stroke-width:2",
    ".undeclared rect,.removed rect,.removed .line,.region rect": "stroke-dasharray:6 4",
    ".undrawn .line": "stroke-dasharray:1 5;stroke-linecap:round;stroke-width:2.4",
    ".leader": "stroke-dasharray:2 3;stroke-width:1",
    ".box.removed text": "text-decoration:line-through",
    ".glyph": "fill:none;stroke-width:1.8;stroke-linecap:round",
    ".label text": "font-style:italic",
    ".label rect,.region rect": "fill:none",
}


def file_css(theme: Theme) -> str:
    """For an SVG file. With "auto", it is dark where the reader's system is."""
    shapes = _rules(".archline", _SHAPES)
    if theme == "dark":
        return f"{shapes}\n{_rules('.archline', _colours(_DARK))}"
    light = f"{shapes}\n{_rules('.archline', _colours(_LIGHT))}"
    if theme == "light":
        return light
    return (
        f"{light}\n@media (prefers-color-scheme:dark){{\n{_rules('.archline', _colours(_DARK))}\n}}"
    )


def page_css() -> str:
    """For the page, whose root element names the theme."""
    light = _rules(':where([data-theme="light"]) .archline', _colours(_LIGHT))
    dark = _rules(':where([data-theme="dark"]) .archline', _colours(_DARK))
    return f"{_rules('.archline', _SHAPES)}\n{light}\n{dark}\n"


def _colours(palette: _Palette) -> dict[str, str]:
    colours = {
        ".paper": f"fill:{palette.paper}",
        "text": f"fill:{palette.ink}",
        ".small,.faint,.title,.label text,.arrow-label text": f"fill:{palette.faint_ink}",
        ".panel .title": f"fill:{palette.ink}",
        ".line,.leader": f"stroke:{palette.arrow}",
        ".head": f"fill:{palette.arrow}",
        ".arrow-label rect": f"fill:{palette.paper};fill-opacity:.9",
        ".glyph": f"stroke:{palette.paper}",
        ".rule": f"stroke:{palette.lane.stroke}",
        ".lane rect": _painted(palette.lane),
        ".region rect": f"stroke:{palette.region}",
        ".region .title": f"fill:{palette.region}",
        ".panel rect": _painted(palette.panel),
        ".container rect": _painted(palette.container),
        ".container.inner rect": f"fill:{palette.inner_container}",
        ".box rect": _painted(palette.box),
        ".box.closed rect": f"fill:{palette.inner_container};stroke:{palette.box.stroke}",
        ".box.outside rect": _painted(palette.outside),
    }
    # A box keeps the fill of its kind under a mark.
    for name, tint in palette.marks.items():
        colours[f".box.{name} rect"] = f"fill:{tint.fill}"
    for number, tint in enumerate(palette.kinds):
        colours[f".box.k{number} rect"] = _painted(tint)
    colours[".box.focus rect"] = f"stroke:{palette.ink}"
    for name, tint in palette.marks.items():
        colours[f".box.{name} rect,.container.{name} rect,.{name} .line"] = f"stroke:{tint.stroke}"
        colours[f".{name} .head,.sign-{name}"] = f"fill:{tint.stroke}"
    return colours


def _painted(tint: _Tint) -> str:
    return f"fill:{tint.fill};stroke:{tint.stroke}"


def _rules(scope: str, declarations: dict[str, str]) -> str:
    rules = []
    for selectors, declaration in declarations.items():
        scoped = ",".join(f"{scope} {selector}" for selector in selectors.split(","))
        rules.append(f"{scoped}{{{declaration}}}")
    return "\n".join(rules)

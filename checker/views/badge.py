"""The overall strict score as an SVG badge."""

import math

from archline.checker.pictures.lettering import width_of
from archline.checker.views.scores import Score

_LABEL = "architecture"
_FONT_SIZE = 11
_PADDING = 12
_GREY = "#6e7781"
# From which score up each colour holds. White text can be read on all of them.
_COLOURS = ((95, "#1a7f37"), (80, "#5c7a00"), (60, "#9a6700"), (0, "#cf222e"))
_SVG = """\
<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="20" role="img" aria-label="{title}">
<title>{title}</title>
<rect width="{width}" height="20" rx="3" fill="#424a53"/>
<rect x="{left}" width="{right}" height="20" rx="3" fill="{colour}"/>
<rect x="{left}" width="4" height="20" fill="{colour}"/>
<g fill="#fff" font-family="Helvetica,Arial,sans-serif" font-size="{size}" text-anchor="middle">
<text x="{label_x}" y="14">{label}</text>
<text x="{value_x}" y="14">{value}</text>
</g>
</svg>
"""


def badge_svg(score: Score | None) -> str:
    if score is None:
        return _svg("no score", _GREY)
    percent = math.floor(score.percent)
    if not score.is_perfect:
        percent = min(percent, 99)
    colour = next(colour for least, colour in _COLOURS if percent >= least)
    return _svg(f"{percent}%", colour)


def _svg(value: str, colour: str) -> str:
    left = width_of(_LABEL, _FONT_SIZE) + _PADDING
    right = width_of(value, _FONT_SIZE) + _PADDING
    return _SVG.format(
        title=f"{_LABEL}: {value}",
        label=_LABEL,
        value=value,
        colour=colour,
        size=_FONT_SIZE,
        width=left + right,
        left=left,
        right=right,
        label_x=left // 2,
        value_x=left + right // 2,
    )

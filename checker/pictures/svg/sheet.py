"""A whole SVG file: the title, the drawing, and under it the legend, captions and findings."""

from archline.canonical.base.wording import plural
from archline.checker.model.findings import Finding
from archline.checker.pictures.geometry import Box
from archline.checker.pictures.lettering import width_of, wrapped
from archline.checker.pictures.marks import gravity_of
from archline.checker.pictures.picture import Picture
from archline.checker.pictures.sizes import NOTE_FONT, NOTE_LINE
from archline.checker.pictures.svg.drawing import NAMESPACE, layers
from archline.checker.pictures.svg.elements import sign
from archline.checker.pictures.svg.legend import Key, legend_of
from archline.checker.pictures.svg.markup import escaped, layer, lines, rect, text
from archline.checker.pictures.svg.styles import HEADING_FONT, Theme, file_css

_MARGIN = 32
_NARROWEST = 420
_HEADING_HEIGHT = 48
_KEY_HEIGHT = 24
_SWATCH_WIDTH = 24
_MOST_FINDINGS = 10


def picture_svg(picture: Picture, theme: Theme = "auto") -> str:
    drawing = picture.bounds
    width = max(drawing.w, _NARROWEST)
    left = drawing.x - (width - drawing.w) // 2
    top = drawing.y
    title = picture.figure.title
    heading = []
    if title:
        top -= _HEADING_HEIGHT
        words = wrapped(title, HEADING_FONT + 2, width, most_lines=1)  # two more, as it is bold
        heading = [text(words[0], left, top + HEADING_FONT - 2, "heading")]
    footer = _Footer(left, drawing.bottom, width)
    footer.write(picture)
    paper = Box(left, top, width, footer.bottom - top).grown(_MARGIN)
    size = f'width="{paper.w}" height="{paper.h}" viewBox="{" ".join(map(str, paper))}"'
    parts = [
        f'<svg {NAMESPACE} class="archline" role="img" {size}>',
        f"<title>{escaped(title or 'Architecture')}</title>",
        f"<style>\n{file_css(theme)}\n</style>",
        rect(paper, 12, "paper"),
        *heading,
        layers(picture),
        layer("footer", footer.elements),
        "</svg>\n",
    ]
    return "\n".join(parts)


class _Footer:
    """Rows of writing, each under the last."""

    def __init__(self, left: int, top: int, width: int) -> None:
        self.elements: list[str] = []
        self.bottom = top
        self._left = left
        self._width = width

    def write(self, picture: Picture) -> None:
        keys = legend_of(picture)
        captions = _captions(picture)
        if not (keys or captions or picture.assessment.findings):
            return
        self.bottom += 28
        self.elements.append(f'<path class="rule" d="M{self._left} {self.bottom}h{self._width}"/>')
        self.bottom += 10
        self._legend(keys)
        for caption in captions:
            self.elements.append(self._paragraph(caption, 0, "faint"))
        self._findings(picture)

    def _legend(self, keys: list[Key]) -> None:
        x = self._left
        for key in keys:
            label = wrapped(key.label, NOTE_FONT, _NARROWEST // 2, most_lines=1)
            width = _SWATCH_WIDTH + 8 + width_of("".join(label), NOTE_FONT)
            if x + width > self._left + self._width:
                x = self._left
                self.bottom += _KEY_HEIGHT
            words = lines(label, x + _SWATCH_WIDTH + 8, self.bottom + 3, NOTE_LINE, "faint")
            self.elements.append(_swatch(key, x, self.bottom + _KEY_HEIGHT // 2) + words)
            x += width + 20
        if keys:
            self.bottom += _KEY_HEIGHT

    def _findings(self, picture: Picture) -> None:
        """Each message once, at its first place. The recorded ones are only counted."""
        findings = [placed.finding for placed in picture.assessment.findings]
        open_findings = [finding for finding in findings if finding.status != "recorded"]
        by_message: dict[str, Finding] = {}
        for finding in sorted(open_findings, key=lambda finding: finding.severity):
            by_message.setdefault(finding.message, finding)
        told = list(by_message.values())[:_MOST_FINDINGS]
        for finding in told:
            gravity = gravity_of(finding)
            mark = sign(gravity, (self._left + 8, self.bottom + 4 + NOTE_LINE // 2))
            words = self._paragraph(f"{finding.message} ({finding.place})", 24)
            code = escaped(finding.code.name)
            self.elements.append(
                f'<g class="finding {gravity}" data-finding="{code}">{mark}{words}</g>'
            )
        rest = []
        if len(open_findings) > len(told):
            rest.append(f"`archline check` lists all {len(open_findings):,} findings.")
        if len(findings) > len(open_findings):
            rest.append(
                f"The baseline records {plural(len(findings) - len(open_findings), 'finding')}."
            )
        if rest:
            self.elements.append(self._paragraph(" ".join(rest), 0, "faint"))

    def _paragraph(self, words: str, indent: int, classes: str = "") -> str:
        rows = wrapped(words, NOTE_FONT, self._width - indent, most_lines=4)
        top = self.bottom + 3
        self.bottom = top + len(rows) * NOTE_LINE + 3
        return lines(rows, self._left + indent, top, NOTE_LINE, classes)


def _captions(picture: Picture) -> list[str]:
    """What the picture leaves out, and what it is compared with."""
    captions = [picture.choice.caption()]
    if not picture.whole.nodes:
        captions.append("The diagram has no node yet.")
    rushed = sum(route.is_rushed for route in picture.routes.values())
    if rushed:
        captions.append(f"The picture is too large to lead {rushed:,} of its arrows round boxes.")
    if picture.view.focus is not None:
        shown = f"{len(picture.figure.nodes):,} of {plural(len(picture.whole.nodes), 'node')}"
        captions.append(f"What {picture.view.focus} uses, and what uses it: {shown}.")
    if picture.since is not None and any(picture.marks.changes):
        captions.append(f"Changes since {picture.since}.")
    elif picture.since is not None:
        captions.append(f"No node or edge has changed since {picture.since}.")
    return list(filter(None, captions))


def _swatch(key: Key, x: int, middle: int) -> str:
    classes = f"{key.shape} {key.classes}".strip()
    if key.shape == "box":
        return f'<g class="{classes}">{rect(Box(x, middle - 7, _SWATCH_WIDTH, 14), 4)}</g>'
    line = f'<path class="line" d="M{x} {middle}h{_SWATCH_WIDTH - 7}"/>'
    head = f'<path class="head" d="M{x + _SWATCH_WIDTH} {middle}l-8 -4v8z"/>'
    return f'<g class="{classes}">{line}{head}</g>'

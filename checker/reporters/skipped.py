"""The list of the diagrams that were not judged, for a person."""

from archline.canonical.base.escaping import printable
from archline.checker.engine.report import Report
from archline.checker.model.place import Place
from archline.checker.reporters.concise import paint

_MOST_PLACES_IN_BRIEF = 3


def list_skipped(report: Report, *, in_brief: bool = False) -> str:
    """Each reason, with the diagrams that it holds for and how to have them judged."""
    groups: dict[tuple[str, str], list[Place]] = {}
    for skipped in report.skipped:
        groups.setdefault((skipped.reason, skipped.advice), []).append(skipped.place)
    lines = []
    for (reason, advice), places in groups.items():
        heading = "Skipped 1 diagram, because"
        if len(places) > 1:
            heading = f"Skipped {len(places):,} diagrams, each because"
        lines.append(f"{paint(heading, 'place')} {printable(reason)}")
        shown = places
        if in_brief:
            shown = places[:_MOST_PLACES_IN_BRIEF]
        lines += [f"   {printable(str(place))}" for place in shown]
        if len(shown) < len(places):
            lines.append(f"   and {len(places) - len(shown):,} more")
        lines += [f"   {paint('help:', 'help')} {advice}", ""]
    return "".join(f"{line}\n" for line in lines)

"""What `status` prints for people. Each list is cut short; the JSON has all of it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from archline.app.debt.score_history import ScoreHistory
from archline.app.debt.status import Status
from archline.canonical.base.wording import plural, some
from archline.checker.model.codes import tool_of
from archline.checker.model.findings import SHORT_ID_LENGTH
from archline.checker.views.nodes import NodeStatus
from archline.checker.views.notable_files import NotableFiles
from archline.checker.views.overall import Overall
from archline.checker.views.scores import Score, Scores
from archline.checker.views.status import DiagramStatus

_MOST_NODES = 15
_MOST_FILES = 5
_MOST_CODES_OF_A_TOOL = 3


def status_lines(status: Status) -> Iterator[str]:
    for diagram in status.diagrams:
        yield from _diagram_lines(diagram)
    notable = list(_notable_lines(status.notable))
    if notable:
        yield "Worth a look"
        yield from notable
    if status.holds_code:
        yield f"In all, {status.accounting}"
    yield f"Overall: {_overall(status.overall)}"


def history_lines(history: ScoreHistory) -> Iterator[str]:
    if history.rows:
        yield f"{'History':<22}{'strict':>7}  {'lenient':>7}"
    for commit, overall in history.rows:
        start = f"  {commit.id[:SHORT_ID_LENGTH]} {commit.date}"
        if overall.scores is None:
            yield f"{start}  {'-':>7}  {'-':>7}  {commit.subject} (no score: {overall.why_not})"
        else:
            strict, lenient = map(_percent, overall.scores)
            yield f"{start}  {strict:>7}  {lenient:>7}  {commit.subject}"
    if history.why_short:
        yield f"The history is short, as {history.why_short}."
    elif not history.rows:
        yield "No commit has changed what a score depends on."


def _overall(overall: Overall) -> str:
    if overall.scores is None:
        return f"no score, as {overall.why_not}"
    return _scores(overall.scores)


def _scores(scores: Scores) -> str:
    strict = scores.strict
    words = f"strict {_percent(strict)}, lenient {_percent(scores.lenient)}"
    if strict.dependencies or not strict.points:
        words += f", of {strict.dependencies:,} dependencies"
    if strict.points:
        errors = plural(strict.errors, "error")
        words += f", cut for {errors} and {plural(strict.warnings, 'warning')}"
    return words


def _percent(score: Score) -> str:
    return f"{score.percent:.2f}%"


def _diagram_lines(diagram: DiagramStatus) -> Iterator[str]:
    name = diagram.name or "The repository"
    yield f"{name}: {diagram.verdict.replace('_', ' ')}"

    if diagram.scores is not None:
        yield f"  score     {_scores(diagram.scores)}"
    if diagram.unreadable_files:
        files = plural(diagram.unreadable_files, "unreadable file")
        yield f"            at the least: all that {files} may hide counts as unsound"

    coverage_by_kind = dict(diagram.coverage)
    if diagram.source_files is not None:
        coverage_by_kind["source files"] = diagram.source_files
    for kind, coverage in coverage_by_kind.items():
        yield f"  coverage  {kind}: {coverage.mapped:,} of {coverage.total:,}"

    if diagram.accounting is not None:
        yield f"  files     {diagram.accounting}"
    for line in _debt_lines(diagram.debt):
        yield f"  debt      {line}"
    if diagram.deferred:
        yield f"  deferred  {diagram.deferred:,} of the open findings"
    if not diagram.is_illustration:  # a repository may have dozens, and none owns any code
        yield from _node_lines(diagram.nodes)


def _debt_lines(debt: dict[str, Counter[str]]) -> Iterator[str]:
    """One for each of archline's codes, and one for each other tool."""
    codes_by_tool: dict[str, list[str]] = {}
    for code, counts in debt.items():
        if tool_of(code):
            codes_by_tool.setdefault(tool_of(code), []).append(code)
        else:
            yield f"{code}: {_amounts(counts)}"
    for tool, codes in codes_by_tool.items():
        total: Counter[str] = Counter()
        for code in codes:
            total.update(debt[code])
        codes.sort(key=lambda code: -debt[code].total())
        commonest = [f"{debt[code].total():,} {code}" for code in codes]
        yield f"{tool}: {_amounts(total)} ({some(commonest, _MOST_CODES_OF_A_TOOL)})"


def _amounts(counts: Counter[str]) -> str:
    return ", ".join(f"{count:,} {debt_status}" for debt_status, count in counts.items())


def _node_lines(nodes: Sequence[NodeStatus]) -> Iterator[str]:
    """A table of the nodes with the most debt, and then the most lines."""
    if len(nodes) > _MOST_NODES:
        # A container has the sum of its members' figures, and would always come before them.
        shown = [node for node in nodes if not node.is_container]
    else:
        shown = list(nodes)
    shown.sort(key=lambda node: (-node.debt, -node.lines, -node.fan_in - node.fan_out))
    shown = shown[:_MOST_NODES]
    if not shown:
        return
    yield _row("nodes", ["files", "lines", "fan-in", "fan-out", "instability", "debt"], "")
    for node in shown:
        instability = "-"
        if node.instability is not None:
            instability = f"{node.instability:.2f}"
        counts = [f"{count:,}" for count in (node.files, node.lines, node.fan_in, node.fan_out)]
        name = node.id
        if node.is_container:
            name += ", with its members"
        yield _row("", [*counts, instability, f"{node.debt:,}"], name)
    if len(nodes) > len(shown):
        yield f"            {_more(len(nodes) - len(shown))}"


def _row(heading: str, cells: Sequence[str], name: str) -> str:
    """The name comes last, where its length and its script cannot bend the columns."""
    files, lines, fan_in, fan_out, instability, debt = cells
    figures = f"{files:>6} {lines:>9} {fan_in:>7} {fan_out:>8} {instability:>12} {debt:>6}"
    return f"  {heading:<9}{figures}  {name}".rstrip()


def _notable_lines(notable: NotableFiles) -> Iterator[str]:
    hubs = []
    for hub in notable.hubs:
        hubs.append(f"{hub.path}: {plural(hub.users, 'user')}, {plural(hub.commits, 'commit')}")
    yield from _listed("Hubs that change often", hubs)

    re_exports = []
    fronts = []
    for each in notable.re_exports:
        if each.is_front:
            fronts.append(each.path)
        else:
            re_exports.append(f"{each.path}: {plural(each.users, 'user')}")
    yield from _listed("Files that only re-export", re_exports)
    if fronts:
        yield f"  Ways into a package, which only re-export: {some(fronts, 2)}"

    strays = []
    for stray in notable.strays:
        strays.append(f"{stray.path} ({stray.node}): only {stray.user} ({stray.node_of_user})")
    yield from _listed("Files with one user, in another node", strays)


def _listed(heading: str, entries: Sequence[str]) -> Iterator[str]:
    if entries:
        yield f"  {heading}"
    for entry in entries[:_MOST_FILES]:
        yield f"    {entry}"
    if len(entries) > _MOST_FILES:
        yield f"    {_more(len(entries) - _MOST_FILES)}"


def _more(count: int) -> str:
    return f"and {count:,} more; --format json lists them"

"""What `status` prints as JSON."""

from archline.app.debt.score_history import ScoreHistory
from archline.app.debt.status import Status
from archline.checker.views.nodes import NodeStatus
from archline.checker.views.notable_files import NotableFiles
from archline.checker.views.overall import Overall
from archline.checker.views.scores import Score, Scores
from archline.checker.views.status import DiagramStatus

_Data = dict[str, object]


def status_data(status: Status) -> _Data:
    return {
        "verdict": status.verdict,
        **_overall_data(status.overall),
        "diagrams": list(map(_diagram_data, status.diagrams)),
        "accounting": status.accounting._asdict(),
        "worthALook": _notable_data(status.notable),
    }


def history_data(history: ScoreHistory) -> _Data:
    rows = []
    for commit, overall in history.rows:
        row = {"commit": commit.id, "date": commit.date, "subject": commit.subject}
        rows.append({**row, **_overall_data(overall)})
    data: _Data = {"history": rows}
    if history.why_short:
        data["historyNote"] = history.why_short
    return data


def _overall_data(overall: Overall) -> _Data:
    if overall.scores is None:
        return {"score": None, "unscored": overall.why_not}
    return _scores_data(overall.scores)


def _scores_data(scores: Scores) -> _Data:
    strict = scores.strict
    lenient = scores.lenient
    return {
        "dependencies": strict.dependencies,
        "unsound": {"strict": strict.unsound, "lenient": lenient.unsound},
        "otherDebt": {"strict": _other_debt(strict), "lenient": _other_debt(lenient)},
        "score": {"strict": strict.percent, "lenient": lenient.percent},
    }


def _other_debt(score: Score) -> _Data:
    return {"errors": score.errors, "warnings": score.warnings}


def _diagram_data(diagram: DiagramStatus) -> _Data:
    data: _Data = {
        "name": diagram.name,
        "verdict": diagram.verdict,
        "debt": diagram.debt,
        "deferred": diagram.deferred,
        "coverage": {kind: each._asdict() for kind, each in diagram.coverage.items()},
    }
    if diagram.source_files is not None:
        data["sourceFiles"] = diagram.source_files._asdict()
    if diagram.accounting is not None:
        data["accounting"] = diagram.accounting._asdict()
    if diagram.scores is not None:
        data.update(_scores_data(diagram.scores))
    data["nodes"] = list(map(_node_data, diagram.nodes))
    return data


def _node_data(node: NodeStatus) -> _Data:
    return {
        "id": node.id,
        "files": node.files,
        "lines": node.lines,
        "fanIn": node.fan_in,
        "fanOut": node.fan_out,
        "instability": node.instability,
        "debt": node.debt,
    }


def _notable_data(notable: NotableFiles) -> _Data:
    hubs = []
    for hub in notable.hubs:
        hubs.append({"file": hub.path, "users": hub.users, "commits": hub.commits})
    re_exports = []
    for each in notable.re_exports:
        re_exports.append({"file": each.path, "users": each.users, "front": each.is_front})
    one_user = []
    for stray in notable.strays:
        user = {"file": stray.user, "node": stray.node_of_user}
        one_user.append({"file": stray.path, "node": stray.node, "user": user})
    return {"hubs": hubs, "reExports": re_exports, "oneUser": one_user}

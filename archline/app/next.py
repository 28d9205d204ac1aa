"""The debt that is most worth paying."""

from typing import NamedTuple

from archline.app.check import CheckRequest, check_working_tree
from archline.app.session import Session
from archline.checker.model.place import Place
from archline.checker.views.next_steps import Payment, payments


class NextStep(NamedTuple):
    title: str
    severity: str
    removes: int  # findings
    untangles: int  # edges that would no longer lie on a cycle
    reasons: list[str]
    places: list[Place]  # the lines to touch
    record_ids: list[str]  # of the baseline's records that it would pay


def next_steps(session: Session, count: int) -> list[NextStep]:
    """At most `count` steps, the best first."""
    report = check_working_tree(session, CheckRequest()).report
    return [_step_of(payment) for payment in payments(report)[:count]]


def _step_of(payment: Payment) -> NextStep:
    return NextStep(
        title=payment.title,
        severity=payment.severity,
        removes=len(payment.removes),
        untangles=payment.untangles,
        reasons=payment.reasons,
        places=payment.places,
        record_ids=sorted({debt.id for debt in payment.removes if debt.id}),
    )

"""The debt that is most worth paying."""

from archline.app.check import CheckRequest, check_working_tree
from archline.app.session import Session
from archline.checker.views.next_steps import NextStep, next_steps


def best_steps(session: Session, count: int) -> list[NextStep]:
    """At most `count` steps, the best first. The paths of a move are as the user types them."""
    report = check_working_tree(session, CheckRequest()).report
    steps = next_steps(report)[:count]
    name_of = session.workspace.name_of
    return [step._replace(move=list(map(name_of, step.move))) for step in steps]

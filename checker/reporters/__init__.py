"""Output formats. Each is a module that offers its function as `REPORTER`."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from archline.canonical.base.registry import Registry

if TYPE_CHECKING:
    from archline.checker.engine.report import Report

Reporter = Callable[["Report"], str]

FORMATS = ("text", "concise", "json", "github", "sarif", "markdown")
_REPORTERS: Registry[Reporter] = Registry(__name__, "REPORTER", FORMATS)


def render(report: "Report", format: str) -> str:
    return _REPORTERS[format](report)

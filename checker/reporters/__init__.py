"""Output formats. Each is a module with `render(report) -> str`, imported when it is asked for."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from archline.checker.engine.report import Report

FORMATS = ("text", "concise", "json", "github", "sarif", "markdown")


def render(report: "Report", format: str) -> str:
    text: str = import_module(f"{__name__}.{format}").render(report)
    return text

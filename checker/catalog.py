"""Every finding code, gathered from the rules that raise them."""

import pkgutil
from importlib import import_module

from archline.checker import rules
from archline.checker.findings import Code

CODES: dict[str, Code] = dict(
    sorted(
        (value.name, value)
        for module in pkgutil.iter_modules(rules.__path__, f"{rules.__name__}.")
        for value in vars(import_module(module.name)).values()
        if isinstance(value, Code)
    )
)

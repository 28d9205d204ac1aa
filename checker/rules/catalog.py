"""Every finding code, gathered from the rules that raise them."""

import pkgutil
from importlib import import_module

from archline.checker import constraints, debt, rules
from archline.checker.model.findings import Code

CODES: dict[str, Code] = dict(
    sorted(
        (value.name, value)
        for package in (rules, constraints, debt)
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        for value in vars(import_module(module.name)).values()
        if isinstance(value, Code)
    )
)

"""Postponing the import of a module that a library asks for and never uses."""

import sys
from importlib import import_module
from types import ModuleType


def postpone_import(name: str) -> None:
    """Make `import name` give a stand-in, which imports the real module when it is first used.

    It changes the whole process, so only the command line may call it. `importlib.util.LazyLoader`
    does not help here: the `import` statement itself counts as its first use.
    """
    if name in sys.modules:
        return
    stand_in = ModuleType(name)

    def real_attribute(attribute: str) -> object:
        if sys.modules.get(name) is stand_in:
            del sys.modules[name]
        return getattr(import_module(name), attribute)

    # Python calls a module's `__getattr__` for each name that the module lacks.
    vars(stand_in)["__getattr__"] = real_attribute
    sys.modules[name] = stand_in

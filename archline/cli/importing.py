"""Cheaper imports, which are most of what a hook costs.

Each of these changes the whole process, so only the command line may call them.
"""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import ModuleType


def postpone_import(name: str, **known: object) -> None:
    """Make `import name` give a stand-in, which imports the real module when it is first used.

    What is `known` of it can be had without that. `importlib.util.LazyLoader` does not help here:
    the `import` statement itself counts as its first use.
    """
    if name in sys.modules:
        return
    stand_in = ModuleType(name)

    def real_attribute(attribute: str) -> object:
        if sys.modules.get(name) is stand_in:
            del sys.modules[name]
        return getattr(import_module(name), attribute)

    # Python calls a module's `__getattr__` for each name that the module lacks.
    vars(stand_in).update(known, __getattr__=real_attribute)
    sys.modules[name] = stand_in


def find_own_modules_first() -> None:
    """Python's own search would be a tenth of the row "hook, that graph staged"."""
    if _OwnModules not in sys.meta_path:
        sys.meta_path.insert(0, _OwnModules)


class _OwnModules:
    """It looks at the one file that a name stands for, and leaves all else to Python."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not (path and name.startswith("archline.")):
            return None
        stem = path[0] + os.sep + name.rpartition(".")[2]
        file = f"{stem}.py"
        is_package = not os.access(file, os.F_OK)
        if is_package:
            file = f"{stem}{os.sep}__init__.py"
            if not os.access(file, os.F_OK):
                return None
        spec = ModuleSpec(name, _Loader(name, file), origin=file)
        spec.has_location = True
        if is_package:
            spec.submodule_search_locations = [stem]
        return spec


class _Loader(SourceFileLoader):
    def get_data(self, path: str) -> bytes:
        """With no buffer, which halves the calls to the system."""
        with open(path, "rb", buffering=0) as file:
            return file.readall()

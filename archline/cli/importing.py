"""Cheaper imports, which are most of what a hook costs.

Each of these changes the whole process, so only the command line may call them.
"""

import marshal
import os
import sys
from _frozen_importlib_external import MAGIC_NUMBER  # `importlib.util` would load `threading`
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType, ModuleType

_COMPILED_SUFFIX = f".{sys.implementation.cache_tag}.pyc"


def postpone_import(name: str, *, core: str = "", **known: object) -> None:
    """Make `import name` give a stand-in, which imports the real module when it is first used.

    What is `known` of it can be had without that, and so can all that it takes from the module
    `core`. `importlib.util.LazyLoader` does not help: the `import` itself counts as its first use.
    """
    if name in sys.modules:
        return
    stand_in = ModuleType(name)

    def real_attribute(attribute: str) -> object:
        if core and hasattr(import_module(core), attribute):
            return getattr(sys.modules[core], attribute)
        if sys.modules.get(name) is stand_in:
            del sys.modules[name]
        return getattr(import_module(name), attribute)

    # Python calls a module's `__getattr__` for each name that the module lacks.
    vars(stand_in).update(known, __getattr__=real_attribute)
    sys.modules[name] = stand_in


def find_own_modules_first() -> None:
    """Python's own finding and loading would be an eighth of the row "hook, that graph staged"."""
    is_compiled_elsewhere = sys.pycache_prefix or sys.flags.optimize
    if not is_compiled_elsewhere and _OwnModules not in sys.meta_path:
        sys.meta_path.insert(0, _OwnModules)


class _OwnModules:
    """It looks at the one file that a name stands for, and leaves all else to Python."""

    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if not (path and name.startswith("archline.")):
            return None
        folder = path[0] + os.sep
        _, _, stem = name.rpartition(".")
        is_package = not os.access(f"{folder}{stem}.py", os.F_OK)
        if is_package:
            folder += stem + os.sep
            stem = "__init__"
            if not os.access(f"{folder}{stem}.py", os.F_OK):
                return None
        loader = _Loader(name, f"{folder}{stem}.py")
        loader.compiled = f"{folder}__pycache__{os.sep}{stem}{_COMPILED_SUFFIX}"
        spec = ModuleSpec(name, loader, origin=loader.path)
        spec.has_location = True
        spec.cached = loader.compiled
        if is_package:
            spec.submodule_search_locations = [folder.removesuffix(os.sep)]
        return spec


class _Loader(SourceFileLoader):
    """It takes a compiled file that is plainly up to date, and leaves all else to Python."""

    compiled: str

    def get_code(self, fullname: str) -> CodeType | None:
        try:
            header = _header_for(os.stat(self.path))
            with open(self.compiled, "rb", buffering=0) as file:
                data = file.readall()
        except (OSError, OverflowError):
            return super().get_code(fullname)
        if not data.startswith(header):
            return super().get_code(fullname)
        code: CodeType = marshal.loads(data[len(header) :])
        return code


def _header_for(source: os.stat_result) -> bytes:
    """How a file starts that was compiled from that source, by PEP 552."""
    no_flags = bytes(4)
    time = int(source.st_mtime).to_bytes(4, "little")
    return MAGIC_NUMBER + no_flags + time + source.st_size.to_bytes(4, "little")

"""The modules that come with Lua 5.1 to 5.5 and with LuaJIT."""

# Every interpreter has loaded these before a program starts, so no file can take their place.
ALWAYS_LOADED = frozenset("_G coroutine debug io math os package string table".split())
_OF_SOME_VERSIONS = frozenset("bit bit32 ffi jit string.buffer table.clear table.new utf8".split())


def is_standard(name: str) -> bool:
    return name in ALWAYS_LOADED or name in _OF_SOME_VERSIONS or name.startswith("jit.")

"""The modules that the Zig compiler itself gives to every file."""


def is_standard(name: str) -> bool:
    return name in ("std", "builtin", "root")

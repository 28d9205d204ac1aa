"""GDScript's standard library is the engine, whose classes need no import and are not listed."""


def is_standard(name: str) -> bool:
    return False

"""R's base packages. The recommended ones, such as MASS, are released apart from it."""

_BASE = frozenset(
    """base compiler datasets grDevices graphics grid methods parallel splines stats stats4 tcltk
    tools utils""".split()
)


def is_standard(name: str) -> bool:
    return name in _BASE

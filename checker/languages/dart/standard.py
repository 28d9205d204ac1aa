"""Dart's standard library. Flutter is a package, so that a rule can keep it out of a layer."""


def is_standard(name: str) -> bool:
    return name.startswith("dart:") and name not in ("dart:ui", "dart:ui_web")

"""Which source sets see which: those of Kotlin Multiplatform, and Android's variants.

A source set is the `NAME` of `src/NAME/kotlin`. They are related by their customary names.
"""

import re
from functools import cache
from typing import NamedTuple

UNKNOWN = 50  # the rank of a source set that may or may not be seen

_SOURCE_SET = re.compile(r"(?:\A|/)src/(?P<set>[^/]+)/(?P<folder>kotlin|java|scala[-\w.+]*)/")
_SOURCES = re.compile(r"(?:\A|/)(?P<set>)(?P<folder>src(?:-[-\w.+]+)?)/")  # as Mill has them
_PLATFORMS = re.compile(r"jvm|js|native")
_VERSIONS = re.compile(r"-([23])(?![.\d]*\+)")
# sbt keeps the platforms of one project in folders of their own.
_PLATFORM_FOLDER = re.compile(r"(?:\A|/)(?:shared|\.?(?:(?:jvm|js|native)[-_]?){1,3})\Z")
_TEST = re.compile(r"(?:Unit|Host|Device|Instrumented)?Test\Z")
# Kotlin's default hierarchy, by how a target's name starts.
_PARENTS = {
    "ios": "apple",
    "macos": "apple",
    "tvos": "apple",
    "watchos": "apple",
    "apple": "native",
    "linux": "native",
    "mingw": "native",
    "androidNative": "native",
    "native": "common",
    "js": "web",
    "wasmJs": "web",
    "web": "common",
    "wasmWasi": "common",
    "android": "common",
    "jvm": "common",
    "desktop": "common",
}
_ARCHITECTURE = re.compile(r"(?:Simulator|Device)?(?:Arm|X)\d\d\Z")


class Place(NamedTuple):
    """The parts of a path such as `shop/src/main/scala-3/…`. All are "" for any other path."""

    module: str = ""
    source_set: str = ""
    folder: str = ""  # such as `/kotlin` or `/jvm/scala-3`


def place_of(path: str) -> Place:
    found = _SOURCE_SET.search(path) or _SOURCES.search(path)
    if not found:
        return Place()
    module = _PLATFORM_FOLDER.sub("", path[: found.start()])
    platform = path[len(module) : found.start()]
    return Place(module, found["set"], f"{platform}/{found['folder']}")


@cache
def exclude_each_other(folder: str, other: str) -> bool:
    """Whether two folders of Scala are for different platforms, or for different versions."""
    for pattern in (_PLATFORMS, _VERSIONS):
        own = set(pattern.findall(folder))
        others = set(pattern.findall(other))
        if own and others and own.isdisjoint(others):
            return True
    return False


@cache
def rank(user: str, other: str) -> int | None:
    """How closely one source set sees another: 0 for itself, and None if it cannot."""
    if user == other:
        return 0
    lineage = _lineage(user)
    if other in lineage:
        return lineage.index(other)
    if not _is_multiplatform(other):
        return UNKNOWN - 1 if other == "main" else UNKNOWN
    if not _is_multiplatform(user):  # a plain module uses what is built for Android or the JVM
        lineage = ["androidMain", "jvmMain", "desktopMain", "commonMain"]
        if other in lineage:
            return 2 if other == "commonMain" else 1
    if _target_of(user) == "common":
        return None
    # Android may share the JVM's code, and a source set with a name of its own may lie anywhere.
    may_be_shared = _target_of(other) == "jvm" and _target_of(user) in ("android", "desktop")
    if _is_customary(other) and not may_be_shared:
        return None
    return UNKNOWN


def _is_multiplatform(source_set: str) -> bool:
    return source_set.endswith(("Main", "Test")) and source_set != "androidTest"


def _target_of(source_set: str) -> str:
    return _TEST.sub("", source_set).removesuffix("Main")


def _is_customary(source_set: str) -> bool:
    return _ARCHITECTURE.sub("", _target_of(source_set)) in _PARENTS


def _lineage(source_set: str) -> list[str]:
    """A source set, and those that it sees, the closest first."""
    if not _is_multiplatform(source_set):
        # `testDebug` and `androidTestDebug` see `debug`.
        variant = re.sub(r"\A(?:androidTest|test)", "", source_set)
        tests = source_set.removesuffix(variant)
        return [source_set, tests or source_set, variant[:1].lower() + variant[1:], "main"]
    targets = [_target_of(source_set)]
    family = _ARCHITECTURE.sub("", targets[0])
    if family != targets[0]:
        targets.append(family)
    while targets[-1] != "common":
        targets.append(_PARENTS.get(targets[-1], "common"))
    lineage = [f"{target}Main" for target in targets]
    if source_set.endswith("Main"):
        return lineage
    return [source_set, *(f"{target}Test" for target in targets), *lineage]

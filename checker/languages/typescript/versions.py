"""Whether a package's version is one that a dependency asks for."""

import re

_RELEASE = r"\d{1,20}"
_COMPARISON = rf"""(?x)
    (?P<operator> [<>]=? | [=^] | ~>? )? v?
    (?: (?P<numbers> {_RELEASE} (?: \.{_RELEASE} ){{0,2}} ) | [*xX] ) (?: \.[*xX] ){{0,2}}
    (?: [-+] [\w.+-]+ )?
"""


def rules_out(wanted: str, version: str) -> bool:
    """Whether a range surely excludes a version. A tag such as `latest` excludes none.

    A pre-release counts as its release.
    """
    release = re.match(rf"v?({_RELEASE})\.({_RELEASE})\.({_RELEASE})", version)
    if release is None:
        return False
    numbers = [int(number) for number in release.groups()]
    for alternative in wanted.split("||"):
        if not any(_excludes(comparison, numbers) for comparison in _comparisons(alternative)):
            return False
    return True


def _comparisons(alternative: str) -> list[str]:
    words = re.sub(r"(?<=[<>=^~])\s+", "", alternative).split()
    if len(words) == 3 and words[1] == "-":
        return [f">={words[0]}", f"<={words[2]}"]
    return words


def _excludes(comparison: str, version: list[int]) -> bool:
    found = re.fullmatch(_COMPARISON, comparison)
    if found is None or not found["numbers"]:
        return False
    bound = [int(number) for number in found["numbers"].split(".")]
    ours = version[: len(bound)]
    match found["operator"]:
        case "<":
            return ours >= bound
        case "<=":
            return ours > bound
        case ">":
            return ours <= bound
        case ">=":
            return ours < bound
        case "~" | "~>":
            return ours < bound or ours[:2] != bound[:2]
        case "^":
            fixed = 1  # up to the first number that is not zero
            while fixed < len(bound) and bound[fixed - 1] == 0:
                fixed += 1
            return ours < bound or ours[:fixed] != bound[:fixed]
        case _:
            return ours != bound

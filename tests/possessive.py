"""Holds each pattern that archline compiles in a test to what every Python 3.11 matches rightly.

Before 3.11.5, as on Debian 12, a failed last turn of `(?:ab)*+` is not taken back, and an import
can be missed in silence. `(?>ab)*+` means the same, and is sound.
"""

import re
import sys
from re import _compiler, _constants, _parser

_ONE_CHARACTER = (_constants.LITERAL, _constants.NOT_LITERAL, _constants.ANY, _constants.IN)


def repeats_a_plain_group(tree):
    if isinstance(tree, tuple) and tree and tree[0] is _constants.POSSESSIVE_REPEAT:
        _, (_, _, body) = tree
        if len(body) != 1 or body[0][0] not in (*_ONE_CHARACTER, _constants.ATOMIC_GROUP):
            return True
    is_nested = isinstance(tree, tuple | list | _parser.SubPattern)
    return is_nested and any(map(repeats_a_plain_group, tree))


def watch_patterns():
    compile = _compiler.compile

    def checked(pattern, flags=0):
        compiled = compile(pattern, flags)
        caller = sys._getframe(1)
        while caller.f_globals is vars(re):
            caller = caller.f_back
        is_ours = caller.f_globals.get("__name__", "").startswith("archline.")
        if is_ours and re.search(r"[)}][*+?]\+|}\+", str(pattern)):
            assert not repeats_a_plain_group(_parser.parse(pattern, flags)), pattern
        return compiled

    _compiler.compile = checked

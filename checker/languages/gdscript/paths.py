"""The paths that a script loads."""

import re
from collections.abc import Iterator

from archline.checker.languages.api import Span, WrittenImport
from archline.checker.languages.gdscript.facts import Form, Reference
from archline.checker.languages.support.masked import MaskedText

_LOADING = re.compile(
    r"""(?x) (?<! [\w.] )
    (?: (?P<extends> extends ) \s*+
      | class_name [ \t]++ \w++ [ \t]*+ , \s*+  # the icon, in Godot 3
      | (?: preload | @icon ) \s*+ \( \s*+
      | (?P<at_run_time> load | ResourceLoader\.load (?: _threaded_request | _interactive )? )
        \s*+ \( \s*+
    )
    | (?P<of_scene> \b change_scene (?: _to_file )? ) \s*+ \( \s*+
    """
)
_STRING = re.compile(r'[r&^]?(?=")')
_NAME = re.compile(r"\w++")
_END_OF_ARGUMENT = re.compile(r"\s*+[,)]")
_CONSTANT = re.compile(r'\bconst[ \t]++(\w++)[ \t]*+(?::[ \t]*+\w*+[ \t]*+)?=[\s(]*+[r&^]?(?=")')
_END_OF_CONSTANT = re.compile(r"[ \t]*+(?:\n|;|\Z)|\s*+\)[ \t]*+\n")
_LONGEST_CLASS_HEAD = 200  # what stands before `extends` on its line


def loaded_paths(masked: MaskedText) -> Iterator[WrittenImport[Reference]]:
    """A path that a constant holds is cited at the constant."""
    constants = _constants(masked)
    for loading in _LOADING.finditer(masked.text):
        form: Form = "preload"
        if loading["at_run_time"] or loading["of_scene"]:
            form = "load"
        is_call = "(" in loading[0]
        start = loading.start()
        is_base = bool(loading["extends"]) and is_at_top(masked.text, start)
        prefix = _STRING.match(masked.text, loading.end())
        name = _NAME.match(masked.text, loading.end())
        if prefix and prefix.end() in masked.strings:
            literal = masked.strings[prefix.end()]
            path, end = literal.content, literal.span.end
        elif is_call and name and name[0] in constants:
            path, end = constants[name[0]], name.end()
            start = path.start
        else:
            continue
        if not is_call or _END_OF_ARGUMENT.match(masked.text, end):
            yield masked.written(path, Reference(form, is_base=is_base), statement=start)


def is_at_top(text: str, offset: int) -> bool:
    """Whether an `extends` is the script's own, and not that of a class inside it."""
    before = text[max(0, offset - _LONGEST_CLASS_HEAD) : offset].rpartition("\n")[2]
    return not before.startswith((" ", "\t", "class "))


def _constants(masked: MaskedText) -> dict[str, Span]:
    """Those that are a plain string, and are declared once."""
    values: dict[str, list[Span]] = {}
    for constant in _CONSTANT.finditer(masked.text):
        literal = masked.strings.get(constant.end())
        if literal and _END_OF_CONSTANT.match(masked.text, literal.span.end):
            values.setdefault(constant[1], []).append(literal.content)
    return {name: spans[0] for name, spans in values.items() if len(spans) == 1}

"""Laravel's Blade templates, respelled as PHP in which each name keeps its place."""

import re

from archline.checker.languages.support.lines import as_spaces

_MARKS = r"""(?sx)
      (?P<comment> \{\{-- .*? (?: --\}\} | \Z ) )
    | (?P<literal> @verbatim \b .*? (?: @endverbatim | \Z ) | @[@{] [\w{!]* )
    | <\? (?: php \b | = ) (?P<php> .*? ) (?: \?> | \Z )
    | \{\{ (?P<echo> .*? ) (?: \}\} | \Z )
    | \{!! (?P<raw_echo> .*? ) (?: !!\} | \Z )
    | \B @php \b (?! [ \t]*\( ) (?P<block> .*? ) (?: @endphp | \Z )
    | \B @ (?P<directive> \w\w++ ) [ \t]*+ \(
    | \s : [\w.:-]++ = " (?P<attribute> [^"]*+ ) "
"""
_BRACKET_OR_STRING = r"""[()]|\\['"]|'(?>[^'\\\n]|\\.)*+'|"(?>[^"\\\n]|\\.)*+\""""
_KEYWORDS = {"for": "for", "foreach": "foreach", "forelse": "foreach"}
# Other directives are read only if they name a class, since CSS has `@media (…)` and the like.
_DIRECTIVES = """can cannot case checked class disabled elseif empty if include isset js json php
    props selected switch unless while""".split()
_USE = r"""\(\s*['"]([\w\\ {},]+)['"](?:(\s*,\s*['"])(\w+)['"])?"""
_INJECT = r"""\([^,]*,\s*['"]([\w\\]+)['"]"""


def as_php(template: str) -> str:
    """PHP with no opening tag, as long as the template. Blade's comments become PHP's."""
    pieces = []
    done = 0
    find = re.compile(_MARKS).search
    mark = find(template)
    while mark:
        end = mark.end()
        if mark.lastgroup == "directive":
            end = _after_arguments(template, end - 1)
            code = _directive(mark["directive"], template[mark.start() : end])
        else:
            code = _code_of(mark)
        pieces += [as_spaces(template[done : mark.start()]), code]
        done = mark.start() + len(code)
        mark = find(template, end)
    pieces.append(as_spaces(template[done:]))
    return "".join(pieces)


def _code_of(mark: re.Match[str]) -> str:
    """The PHP for the start of a mark. Each piece starts with the `;` that ends the one before."""
    group = mark.lastgroup or ""
    if group == "comment":
        return "/*  " + mark[0][4:-4].replace("*/", "  ") + "  */"[: len(mark[0]) - 4]
    if group == "literal":
        return ""
    if group == "attribute" and "::" not in mark[group]:  # Vue and Alpine have such attributes too
        return ""
    opening = as_spaces(mark.string[mark.start() : mark.start(group)])
    return opening[:-1] + ";" + mark[group]


def _directive(name: str, written: str) -> str:
    arguments = written[len(name) + 1 :]
    if name in ("use", "inject"):
        return _with_class_in_string(name, written)
    if name in _KEYWORDS:
        return f";{_KEYWORDS[name]}{arguments}"
    if name in _DIRECTIVES or "::" in arguments:
        return ";$f".ljust(len(name) + 1) + arguments
    return ""


def _with_class_in_string(directive: str, written: str) -> str:
    """`@use('A\\B', 'C')` as a `use`, and `@inject('b', 'A\\B')` as a `new`."""
    pattern = _USE if directive == "use" else _INJECT
    found = re.compile(pattern).match(written, written.index("("))
    if found is None or "\\\\" in found[1]:
        return ""
    keyword = ";use" if directive == "use" else ";new"
    code = keyword + as_spaces(written[len(keyword) : found.start(1)]) + found[1]
    if directive == "use" and found[3] and len(found[2]) > 2 and "\n" not in found[2]:
        code += " as".ljust(len(found[2]) + 1) + found[3]
    return code


def _after_arguments(template: str, opening: int) -> int:
    depth = 0
    for token in re.compile(_BRACKET_OR_STRING).finditer(template, opening):
        if token[0] == "(":
            depth += 1
        elif token[0] == ")":
            depth -= 1
        if depth == 0:
            return token.end()
    return len(template)

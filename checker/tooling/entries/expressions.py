"""GitHub's `${{ expressions }}`, as far as a workflow's own text tells their values."""

import re
from collections.abc import Mapping

from archline.checker.tooling.shell import substituted, with_variables

_EXPRESSION = re.compile(r"\$\{\{((?>[^{}]|\{\d\})*+)\}\}")
_FORMAT = re.compile(r"format\('([^']*)', *([\w.-]+)\)")
_SHELL_VARIABLE = re.compile(r"\$(\w+)|\$\{(\w+)\}")
_MOST_VARIANTS = 100

Values = Mapping[str, list[str]]  # what each expression, such as `matrix.task`, can stand for


def variants_of(text: str, values: Values) -> list[str]:
    """The text with its expressions filled in, so that each value comes up at least once."""
    names = {name.strip() for name in _EXPRESSION.findall(text)} & values.keys()
    count = max((len(values[name]) for name in names), default=1)
    variants = []
    for turn in range(min(count, _MOST_VARIANTS)):
        chosen = {name: values[name][turn % len(values[name])] for name in names}
        variant = with_variables(text, _EXPRESSION, chosen)
        variants.append(_with_environment(with_variables(variant, _EXPRESSION, {}), values))
    return variants


def _with_environment(text: str, values: Values) -> str:
    """The text with the variables that `env` sets filled in."""

    def value(found: re.Match[str]) -> str:
        known = values.get(f"env.{found[1] or found[2]}", [found[0]])
        return with_variables(known[0], _EXPRESSION, {})

    return substituted(text, _SHELL_VARIABLE, value)


def tox_setting(values: Values) -> str:
    """A line of shell that sets `TOXENV` to all that `env` may set it to, or ""."""
    names = []
    for text in values.get("env.TOXENV", []) + values.get("env.TOX_ENV", []):
        for alternative in _alternatives(text):
            names += variants_of(alternative, values)
    if not names:
        return ""
    return "TOXENV=" + "".join(",".join(names).split()) + "\n"


def _alternatives(text: str) -> list[str]:
    """`${{ a }}` and `py${{ b }}` for `${{ a || format('py{0}', b) }}`."""
    expression = _EXPRESSION.fullmatch(text)
    if expression is None:
        return [text]
    alternatives = []
    for part in expression[1].split("||"):
        formatted = _FORMAT.fullmatch(part.strip())
        if formatted:
            alternatives.append(formatted[1].replace("{0}", "${{" + formatted[2] + "}}"))
        else:
            alternatives.append("${{" + part + "}}")
    return alternatives

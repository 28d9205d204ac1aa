"""tox's environments."""

import configparser
import posixpath
import re
import shlex
from functools import lru_cache

from archline.checker.languages.support.manifests import as_list, as_table, string_at, value_at
from archline.checker.tooling.files import Files, is_true, strings_in
from archline.checker.tooling.runners.call import Call
from archline.checker.tooling.shell import option_value, substituted
from archline.checker.tooling.steps import Script, Steps

_SETTING = re.compile(r"^(?:export )?TOX_?ENV=([\w.,-]+)$", re.M)
_FACTORS = re.compile(r"([\w!{},.-]+): +(.*)")
_SECTION_REFERENCE = re.compile(r"\{\[([^][]++)\](\w+)\}")
_MANY_BLANKS = re.compile(r"[^\S\n]{200,}")  # configparser takes the square of their number
_SUBSTITUTION = re.compile(r"\{(?:posargs:([^{}]*)|[^{}]*)\}")


def tox_steps(call: Call) -> Steps:
    chosen = _chosen(call)
    names = re.findall(r"[^,]+", chosen)
    path = call.files.nearest(call.folder, "tox.ini", "tox.toml", "pyproject.toml", "setup.cfg")
    if path is None:
        return
    if "$" in chosen or "ALL" in names or option_value(call.arguments, "-m", "-f"):
        choices = call.files.text(path) + "\n" + call.files.text(call.entry.file)
        if chosen == "$TOXENV":
            call = call._replace(arguments=[*call.arguments, "-e", chosen])
        yield call.unseen(choices)
        names = []
    if path.endswith(".toml"):
        yield from _toml_steps(call.files, path, names)
    else:
        yield from _ini_steps(call.files, path, call.files.text(path), names)


def _chosen(call: Call) -> str:
    """The environments that `-e` names, or else `TOXENV`, with commas between them."""
    own_arguments = " ".join(call.arguments).partition(" -- ")[0]
    given = re.findall(r"(?:^| )-e[ =]?(\S+)", own_arguments)
    given = given or _SETTING.findall(call.caller.text) or _SETTING.findall(call.entry.text)
    if not given and re.search("TOX_?ENV", call.caller.text + call.files.text(call.entry.file)):
        return "$TOXENV"  # it may be set in some other way
    return ",".join(given)


def _ini_steps(files: Files, path: str, text: str, names: list[str]) -> Steps:
    config = _parse_ini(text)
    if config is None:
        files.note_unreadable(path, text)
        return

    def setting(section: str, key: str) -> str:
        return config.get(section, key, fallback="") or ""

    def referenced(reference: re.Match[str]) -> str:
        return setting(reference[1], reference[2])

    sections = {}
    for section in config.sections():
        for name in _expanded(section.removeprefix("testenv:")):
            sections[name] = section
    listed = setting("tox", "envlist") + setting("tox", "env_list")
    for name in names or _expanded(listed) or ["py"]:
        section = sections.get(name, "testenv")
        if is_true(setting(section, "ignore_outcome")):
            continue
        commands = setting(section, "commands") or setting("testenv", "commands")
        commands = substituted(commands, _SECTION_REFERENCE, referenced)
        for line in commands.replace("\\\n", " ").split("\n"):
            conditional = _FACTORS.fullmatch(line)
            if conditional and not _has_factors(name, conditional[1]):
                continue
            command = conditional[2] if conditional else line
            if not command.startswith("-"):  # with which tox lets it fail
                yield Script(path, _plain(command), posixpath.dirname(path), name)


@lru_cache(maxsize=16)  # each environment may have a step of its own
def _parse_ini(text: str) -> configparser.ConfigParser | None:
    config = configparser.ConfigParser(interpolation=None, strict=False, allow_no_value=True)
    try:
        config.read_string(_MANY_BLANKS.sub(" ", text))
    except (configparser.Error, AttributeError):  # the last is for a line that continues no value
        return None
    return config


def _expanded(names: str) -> list[str]:
    """`a-x`, `a-y` and `b` for `a-{x,y}, b`. Only a name's first braces are opened."""
    found = []
    for name in re.findall(r"(?>\{[^{}]*+\}|[^\s,{}])++", names):
        start, _, rest = name.partition("{")
        choices, _, end = rest.partition("}")
        found += [start + choice.strip() + end for choice in choices.split(",")]
    return found


def _has_factors(name: str, condition: str) -> bool:
    factors = re.split(r"[-{},]", name)
    for choice in _expanded(condition):
        if all((each.lstrip("!") in factors) != each.startswith("!") for each in choice.split("-")):
            return True
    return False


def _plain(command: str) -> str:
    command = re.sub(r"\{env_?python\}", "python", command)
    return _SUBSTITUTION.sub(lambda found: found[1] or "", command)


def _toml_steps(files: Files, path: str, names: list[str]) -> Steps:
    config = files.table(path)
    if path.endswith("pyproject.toml"):
        config = as_table(value_at(config, "tool", "tox"))
    if "legacy_tox_ini" in config:
        yield from _ini_steps(files, path, string_at(config, "legacy_tox_ini"), names)
    for name in names or strings_in(config.get("env_list")):
        own = as_table(value_at(config, "env", name))
        environment = as_table(config.get("env_run_base")) | own
        if is_true(environment.get("ignore_outcome")):
            continue
        for command in as_list(environment.get("commands")):
            text = _plain(shlex.join(strings_in(command)))
            if not text.startswith("-"):
                yield Script(path, text, posixpath.dirname(path), name)

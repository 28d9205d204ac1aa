"""Which program a command runs, behind launchers such as `uv run` and `npx`."""

import re
from collections.abc import Callable

from archline.checker.tooling.shell import Words, option_value

_LAUNCHERS = (
    "arch bunx call chronic command corepack cross-env dotenv env exec fvm nice npx parallel pnpx "
    "retry source sudo time timeout travis_retry travis_wait uvx xargs xcrun xvfb-run . "
    "bash dash sh zsh pwsh powershell node tsx ts-node php ruby perl py python pypy"
).split()
_LAUNCHING_SUBCOMMANDS = {
    "run": "conda coverage go mamba micromamba mint pipx poetry rye uv",
    "exec": "asdf bundle composer direnv lerna mise npm opam pnpm stack yarn",
    "dlx": "pnpm yarn",
    "tool": "go",
    "x": "bun mise",
}
_OPTIONS_WITH_VALUES = (
    "--directory --extra --from --group --name --only-group --package --project --python --spec "
    "--with --with-requirements -n -p"
).split()
_MAY_TAKE_A_VALUE = re.compile(r"-(?![mc-]$)[^=]+")
_VARIABLE = re.compile(r"\$\{[^{}]*+\}|\$\w*+")


def program_of(word: str) -> str:
    """`ruff` for `.venv/bin/ruff`, `${PREFIX}ruff`, `ruff@0.5` and `$RUFF`."""
    name = word.replace("\\", "/").rpartition("/")[2]
    if _VARIABLE.fullmatch(name):
        name = name.strip("${}").lower().replace("_", "-").removesuffix("-bin")
    name = _VARIABLE.sub("", name).lower()
    name = re.split(r"@|==|:", name)[0]
    name = re.sub(r"\.(?:exe|bat|cmd|phar|js|cjs)$", "", name)
    return re.sub(r"^(python|pypy|php|clang-tidy|gcc|clang)-?[\d.]+$", r"\1", name)


def launched(words: Words, is_known: Callable[[str], bool]) -> Words | None:
    """The command that this one launches, or None if it is no launcher."""
    program = program_of(words[0])
    rest = words[1:]
    if program == "command" and rest[:1] in (["-v"], ["-V"]):  # it only looks for the program
        return []
    if program == "find":
        return _after(rest, "-exec")
    if program in ("docker", "docker-compose", "podman") and {"run", "exec"} & set(rest[:4]):
        return _from_first_known(rest, is_known)
    if program == "node" and option_value(rest[:2], "--run"):
        return ["npm", "run", option_value(rest, "--run")]
    if program in ("nix", "nix-shell"):
        return _after(rest, "-c") or _after(rest, "--command") or _after(rest, "--run") or None
    if program == "uv" and rest[:2] == ["tool", "run"]:
        return _past_options(rest[2:], is_known)
    if rest and program in _LAUNCHING_SUBCOMMANDS.get(rest[0], "").split():
        return _past_options(rest[1:], is_known)
    if program == "uv" and "run" in rest:
        return _past_options(_after(rest, "run"), is_known)
    if program in _LAUNCHERS:
        return _past_options(rest, is_known)
    if is_variable(words[0]) and not is_known(words[0]) and rest:
        return _past_options(rest, is_known) or None  # as in `$(RUN) mypy`
    return None


def is_variable(word: str) -> bool:
    return bool(_VARIABLE.fullmatch(word))


def is_launcher(word: str) -> bool:
    program = program_of(word)
    if program in _LAUNCHERS:
        return True
    return any(program in programs.split() for programs in _LAUNCHING_SUBCOMMANDS.values())


def _past_options(words: Words, is_known: Callable[[str], bool]) -> Words:
    previous = ""
    for position, word in enumerate(words):
        is_value = previous in _OPTIONS_WITH_VALUES
        if _MAY_TAKE_A_VALUE.fullmatch(previous) and position < len(words) - 1:
            is_value = is_value or not is_known(word)
        if not is_value and not re.match(r"-|\w+=|\d+[smh]?$", word):
            return words[position:]
        previous = word
    return []


def _after(words: Words, word: str) -> Words:
    if word not in words:
        return []
    return words[words.index(word) + 1 :]


def _from_first_known(words: Words, is_known: Callable[[str], bool]) -> Words | None:
    """What runs in a container. An image may be named after its tool, or after a language."""
    for position, word in enumerate(words):
        is_value = position > 0 and words[position - 1] in ("-v", "-w", "-e", "-f", "--name")
        if not is_value and not word.startswith("-") and is_known(word):
            return words[position:]
    return None

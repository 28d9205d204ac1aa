"""The scripts of package.json, and the programs that run them."""

import posixpath
import re
import shlex
from collections.abc import Collection
from fnmatch import fnmatchcase

from archline.checker.files.paths import joined
from archline.checker.languages.support.manifests import as_table, string_at, value_at
from archline.checker.tooling.files import strings_in
from archline.checker.tooling.runners.call import Call
from archline.checker.tooling.shell import Words, operands, option_value
from archline.checker.tooling.steps import Script, Steps, Unseen
from archline.checker.tooling.worklist import Worklist

_MANIFEST = "package.json"
_FOLDER_OPTIONS = ("--prefix", "--cwd", "--dir", "-C")
_MEMBER_OPTIONS = ("--filter", "-F", "--workspace", "workspace")
_ALL_MEMBERS = ("-r", "--recursive", "--workspaces", "-ws", "workspaces")
_FILLERS = ("run", "run-script", "workspace", "workspaces", "foreach", "recursive", "exec")
_INSTALLS = ("install", "i", "ci", "add", "global", "config", "audit", "publish", "pack")
_STAGED_FILES = (".lintstagedrc*", "lint-staged.config.*", ".nano-staged.*")
_WILDCARD = re.compile(r"[*?[]")
_JS_STRING = re.compile(r"""//.*|(["'`])((?>(?!\1).)*+)\1""")


def package_steps(call: Call) -> Steps:
    """npm, pnpm, yarn and bun. What is no script is a program that a package has installed."""
    member_options = list(_MEMBER_OPTIONS)
    if call.program == "npm":
        member_options.append("-w")  # to pnpm it means the root
    words = operands(call.arguments, *_FOLDER_OPTIONS, *member_options)
    names = [each for each in words if each not in _FILLERS]
    if not names or (names[0] in _INSTALLS and "run" not in call.arguments):
        return
    name = names[0]
    position = call.arguments.index(name)
    if call.program == "npm":  # only it takes its own options after the script's name
        position = [*call.arguments, "--"].index("--")
    options = call.arguments[:position]
    rest = [word for word in call.arguments[position + 1 :] if word != "--"]
    folder = joined(call.folder, option_value(options, *_FOLDER_OPTIONS))
    manifests = _own_manifest(call, folder)
    is_for_members = any(word.partition("=")[0] in _ALL_MEMBERS for word in options)
    member = option_value(options, *member_options)
    if is_for_members or member or "$" in folder:
        manifests = _members(call, member)
    pattern = name
    if name.startswith("/"):  # pnpm's `/^lint:/`
        pattern = "*" + re.sub(r"[/^$]|\.\*", "", name) + "*"
    scripts = list(_scripts(call, manifests, pattern, rest))
    yield from scripts
    for path in manifests:
        yield Script(path, "", folder, name)  # it is looked for there, even if it is gone
    if not scripts and call.program != "npm":
        yield call.caller._replace(text=shlex.join([name, *rest]), folder=folder)
    if not scripts and "$" in name:
        yield call.unseen()


def parallel_steps(call: Call) -> Steps:
    """npm-run-all and concurrently."""
    for word in operands(call.arguments, "-n", "--names", "-c"):
        if call.program == "concurrently" and not re.match(r"(?:p?npm|yarn|bun):", word):
            yield call.caller._replace(text=word, folder=call.folder)
            continue
        pattern = re.sub(r"^(?:p?npm|yarn|bun):", "", word).partition(" ")[0]
        yield from _scripts(call, _own_manifest(call, call.folder), pattern, [])


def workspace_steps(call: Call) -> Steps:
    """turbo, nx and lerna, which run a script in each package."""
    names = operands(call.arguments, "--filter", "-F", "--scope")
    names += option_value(call.arguments, "--target", "--targets", "-t").split(",")
    if call.program == "nx":
        names += [name.partition(":")[2] for name in names]
        yield call.unseen()  # its plugins make up targets that no file lists
    turbo = call.files.nearest(call.folder, "turbo.json")
    tasks = {}
    if call.program == "turbo" and turbo is not None:
        config = call.files.table(turbo)
        tasks = as_table(config.get("tasks") or config.get("pipeline"))
    manifests = _members(call, "")
    wanted = Worklist(names)
    for name in wanted:
        needed = strings_in(value_at(tasks, name, "dependsOn"))
        wanted.add(each.lstrip("^") for each in needed)
        yield from _scripts(call, manifests, name.rpartition("#")[2], [])


def lint_staged_steps(call: Call) -> Steps:
    for path in call.files.named(_MANIFEST):
        if f'"{call.program}"' in call.files.text(path):
            yield from _staged_commands(path, call.files.table(path).get(call.program))
    for glob in _STAGED_FILES:
        for path in call.files.named(glob):
            if not path.endswith(("js", "ts")):
                yield from _staged_commands(path, call.files.table(path))
                continue
            text = call.files.text(path)
            yield Unseen(path, path, text)
            for string in _JS_STRING.finditer(text):
                yield Script(path, string[2] or "", posixpath.dirname(path))


def _staged_commands(path: str, config: object) -> Steps:
    for command in strings_in(list(as_table(config).values())):
        yield Script(path, command, posixpath.dirname(path))


def _own_manifest(call: Call, folder: str) -> list[str]:
    return strings_in(call.files.nearest(folder, _MANIFEST))


def _members(call: Call, name: str) -> list[str]:
    """The manifest of the package with that name, or else all."""
    manifests = list(call.files.named(_MANIFEST))
    named = [path for path in manifests if call.files.table(path).get("name") == name]
    return named or manifests


def _names_matching(pattern: str, names: Collection[str]) -> list[str]:
    if pattern in names:
        return [pattern]
    if _WILDCARD.search(pattern):
        return [name for name in names if fnmatchcase(name, pattern)]
    return []


def _scripts(call: Call, manifests: list[str], pattern: str, arguments: Words) -> Steps:
    for path in manifests:
        manifest = call.files.table(path)
        folder = posixpath.dirname(path)
        scripts = as_table(manifest.get("scripts"))
        for name in _names_matching(pattern, scripts):
            if path == call.caller.file and name == call.caller.task:
                continue
            text = string_at(manifest, "wireit", name, "command") or string_at(scripts, name)
            yield Script(path, f"{text} {shlex.join(arguments)}", folder, name)
            for needed in strings_in(value_at(manifest, "wireit", name, "dependencies")):
                yield Script(path, f"npm run {needed}", folder, name)
            for other in (f"pre{name}", f"post{name}"):
                if other in scripts:
                    yield Script(path, string_at(scripts, other), folder, other)

"""The folders that come with a product and are no part of it, as far as their names tell."""

import posixpath
import re
from collections.abc import Sequence
from typing import NamedTuple

from archline.checker.files.globs import covered
from archline.checker.files.paths import folders_above, joined
from archline.checker.files.tree import Tree
from archline.checker.languages.zones import LICENCES
from archline.checker.refactor.drafting.packages import Packages

# Code that exercises the product goes into the zone of tests, and the rest into that of configs.
TRIALS = "test"
TOOLING = "config"
VENDOR = "vendor"

_NAMES_OF_TRIALS = """
acceptance bench benches benchmark benchmarks benchsuite cookbook cypress demo demos e2e example
examples fixtures fuzz fuzzer fuzzers fuzzing perf playground playgrounds sample samples test tests
testdata tutorial tutorials
""".split()
_NAMES_OF_TOOLING = """
build-logic buildsrc ci doc docs docs_src documentation hack script scripts tooling tools website
xtask
""".split()
# These count only if a licence in the folder shows the code to be another project's.
_NAMES_OF_COPIES = "3rdparty deps extern external externals thirdparty".split()
# These count only if a favicon shows that a web server hands out the files as they are.
_NAMES_OF_ASSETS = ("public", "static")
_DOTNET_TEMPLATE = ".template.config/template.json"
_TEST_PROJECT = r"(^|[-_.])test[-_]?(app|project|site)s?$"
# Of a name with several words, such as `tests-build` and `shop_benchmarks`.
_FIRST_WORDS = dict.fromkeys("bench benchmark e2e example fuzz test tests".split(), TRIALS)
_LAST_WORDS = {
    **dict.fromkeys("bench benches benchmark benchmarks demo e2e example".split(), TRIALS),
    **dict.fromkeys("examples fuzz playground sample samples test tests".split(), TRIALS),
    "docs": TOOLING,
}
_SOURCE_FOLDERS = {"src", "app"}  # below these, `docs` and `tools` are the product's own words


class Extra(NamedTuple):
    path: str
    zone: str  # one that is not judged


def likely_extras(tree: Tree, packages: Packages, top: str, files: Sequence[str]) -> list[Extra]:
    """The outermost such folders below `top`. `files` are the sorted source files to draw."""
    with_code = _folders_of(files)
    extras: list[Extra] = []
    hidden: set[str] = set()
    for folder in sorted(_folders_of(list(covered(top, tree.paths)))):
        if len(folder) <= len(top):
            continue
        if posixpath.dirname(folder) in hidden:
            hidden.add(folder)
            continue
        zone = None
        if folder in with_code:
            zone = _zone_of(tree, packages, folder, files)
        elif _may_get_code(folder):
            zone = _zone_by_name(folder.lower())
        if zone:
            extras.append(Extra(folder, zone))
            hidden.add(folder)
    return extras


def _folders_of(paths: Sequence[str]) -> set[str]:
    folders: set[str] = set()
    for path in paths:
        if posixpath.dirname(path) not in folders:
            folders.update(folders_above(path))
    return folders


def _may_get_code(folder: str) -> bool:
    """Whether a folder with nothing to judge today would have its first source file judged."""
    return "/" not in folder and folder.lower() not in ("test", "tests", "e2e", "testdata")


def _zone_of(tree: Tree, packages: Packages, folder: str, files: Sequence[str]) -> str | None:
    name = posixpath.basename(folder).lower()
    if name.startswith((".", "{{")):  # a tool's own folder, or a template of Cookiecutter
        return TOOLING
    if name.startswith(("__test", "__bench")) or tree.has(f"{folder}/{_DOTNET_TEMPLATE}"):
        return TRIALS
    if folder in packages.folders and (packages.is_template(folder) or packages.is_fuzzer(folder)):
        return TRIALS
    if not _stands_beside_the_code(tree, packages, folder):
        return None
    if name == "features" and any(covered(f"{folder}/**/*.feature", tree.paths)):
        return TRIALS  # the steps of Cucumber or behave
    if name in _NAMES_OF_ASSETS and any(covered(f"{folder}/favicon.*", tree.paths)):
        return TOOLING
    if name in _NAMES_OF_COPIES and _has_licence(tree, folder):
        return VENDOR
    zone = _zone_by_name(name)
    if zone:
        return zone
    # One word proves less: `google-docs` may be the product itself.
    if 2 * len(list(covered(folder, files))) >= len(files):
        return None
    if re.search(_TEST_PROJECT, name):
        return TRIALS
    words = re.split(r"[-_.]", name)
    return _LAST_WORDS.get(words[-1]) or _FIRST_WORDS.get(words[0])


def _has_licence(tree: Tree, folder: str) -> bool:
    names = map(posixpath.basename, covered(folder, tree.paths))
    return any(name.startswith(LICENCES) for name in names)


def _zone_by_name(name: str) -> str | None:
    if name in _NAMES_OF_TRIALS:
        return TRIALS
    if name in _NAMES_OF_TOOLING:
        return TOOLING
    return None


def _stands_beside_the_code(tree: Tree, packages: Packages, folder: str) -> bool:
    """Whether it is a package, or lies next to a manifest, rather than among the sources."""
    parent = posixpath.dirname(folder)
    if folder in packages.folders or parent == "":
        return True
    if tree.has(joined(parent, "__init__.py")):
        return False
    if parent in packages.folders:
        return True
    return parent in packages.holders and _SOURCE_FOLDERS.isdisjoint(parent.split("/"))

"""The files that a build step writes, which many projects do not commit."""

from posixpath import basename

from archline.checker.files.paths import beside
from archline.checker.files.tree import Tree
from archline.checker.languages.dart.pubspecs import Pubspec

ENDINGS = tuple(
    f".{infix}.dart"
    for infix in """chopper drift freezed g gen generated gql gr graphql mocks pb pbenum pbgrpc
    pbjson pbserver swagger""".split()
)
_STARTS = ("firebase_options", "generated_plugin_registrant.", "frb_generated")
_FOLDERS = frozenset({"generated", "__generated__", ".dart_tool"})


def is_generated(path: str, tree: Tree, pubspec: Pubspec | None) -> bool:
    """Whether a file that is not there is one that a generator will write."""
    name = basename(path)
    if name.endswith(ENDINGS) or name.startswith(_STARTS):
        return True
    if not _FOLDERS.isdisjoint(path.split("/")):
        return True
    if pubspec and path.startswith(pubspec.localizations):
        return True
    return source_of(path, tree) is not None


def source_of(path: str, tree: Tree) -> str | None:
    """The file after which build_runner would have named one: `app.dart` for `app.router.dart`."""
    stem, _, rest = basename(path).partition(".")
    source = beside(path, f"{stem}.dart")
    if rest.endswith(".dart") and tree.has(source):
        return source
    return None

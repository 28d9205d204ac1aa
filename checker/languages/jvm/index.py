"""One index of the names that the files of Java, Kotlin and Scala declare."""

from collections.abc import Sequence
from copy import copy
from posixpath import basename
from typing import TYPE_CHECKING, Any

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import joined
from archline.checker.languages.api import Codebase, Target
from archline.checker.languages.jvm.builds import Builds
from archline.checker.languages.jvm.kinds import FACADE, OBJECT, OF_OBJECT, PACKAGE_OBJECT
from archline.checker.languages.support.names.declared_names import TYPE, Declaration, DeclaredNames
from archline.checker.languages.support.names.dotted_names import first_word, is_within, qualified

if TYPE_CHECKING:
    from archline.checker.languages.jvm.elsewhere import Elsewhere

_PLATFORM = ("java", "javax", "jakarta")
# First words that many owners share, besides those of two letters.
SHARED_ROOTS = ("com", "org", "net", "edu", "gov", "dev", "app", "info", "android", "sun", "jdk")


class Index:
    """Scripts are not in it, as nothing can import what they declare."""

    def __init__(self, codebase: Codebase[Any, Declaration]) -> None:
        kotlin = [path for path in codebase.paths_in("kotlin") if path.endswith(".kt")]
        scala = [path for path in codebase.paths_in("scala") if path.endswith(".scala")]
        self.codebase = copy(codebase)
        self.codebase.paths = sorted([*codebase.paths_in("java"), *kotlin, *scala])
        self.builds = self._builds_for(has_scala=bool(scala))
        self.declared = DeclaredNames(self.codebase, self.builds, _PLATFORM, self._declarations_of)

    def package_of(self, path: str) -> str:
        declarations = self.codebase.declarations(path)
        if not declarations:  # it cannot be read
            return ""
        return declarations[0].name

    def missing(self, path: str, name: str, shown_as: str) -> Target:
        """The target of a fully qualified name that no file declares."""
        target = self._missing(path, name, shown_as)
        if target.kind == "unresolved" and self._elsewhere.has(path, name):
            return Target("external", shown_as)
        return target

    def _builds_for(self, *, has_scala: bool) -> Builds:
        if not has_scala:
            return Builds(self.codebase)
        from archline.checker.languages.jvm.scala_builds import ScalaBuilds  # few have any

        return ScalaBuilds(self.codebase)

    def _declarations_of(self, path: str) -> Sequence[Declaration]:
        """Those of a file, with the classes that its compiler makes for Java."""
        declarations = self.codebase.declarations(path)
        if path.endswith(".java"):
            return declarations
        classes = []
        for kind, name, _, _ in declarations:
            if kind == FACADE:
                classes.append(qualified(declarations[0].name, name or _facade_of(path)))
            elif kind == OBJECT:
                classes.append(name + OF_OBJECT)
            elif kind == PACKAGE_OBJECT:
                classes.append(f"{name}.package$")
        return [*declarations, *(Declaration(TYPE, name) for name in classes)]

    @cached_property
    def _elsewhere(self) -> "Elsewhere":
        from archline.checker.languages.jvm.elsewhere import Elsewhere  # few names are missing

        return Elsewhere(self.codebase, self.declared)

    def _missing(self, path: str, name: str, shown_as: str) -> Target:
        target = self.declared.missing(path, name, shown_as)
        if target.kind == "file" or self.declared.is_platform(name) or target.expected_at:
            return target
        if self.declared.has_submodules:
            beside = joined(self.builds.source_root(path), name.replace(".", "/"))
            submodule = self.codebase.submodule_holding(beside)
            if submodule:
                return Target("file", submodule)
        if target.kind == "external" and self._looks_own(path, name):
            return Target("unresolved", shown_as)
        return target

    def _looks_own(self, path: str, name: str) -> bool:
        """Whether a name starts with the module's group, or else as the importer's package does."""
        root = first_word(self.package_of(path))
        if first_word(name) != root:
            return False
        if self.builds.of(path) is None:
            return len(root) > 2 and root not in SHARED_ROOTS
        group = self.builds.group_of(path)
        if not group or not is_within(name, group):
            return False
        if self.declared.library_of(path, name):
            return False
        # A library of the same family may bring in others, which no build file here names.
        family = set(name.lower().split(".")[1:])
        libraries = self.builds.reach_of(path).libraries
        return not any(family.intersection(library.split(".")[1:]) for library in libraries)


def _facade_of(path: str) -> str:
    """`Fares_jvmKt` for `fares.jvm.kt`."""
    stem = basename(path).removesuffix(".kt")
    word = "".join(letter if letter.isalnum() else "_" for letter in stem)
    return f"{word[:1].upper()}{word[1:]}Kt"

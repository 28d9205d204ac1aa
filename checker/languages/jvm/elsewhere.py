"""Names that look like the repository's own, but are generated or are a library's."""

import re
from posixpath import basename, dirname
from typing import Any

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import Codebase
from archline.checker.languages.jvm.spelling import PLATFORM_ROOTS
from archline.checker.languages.support.lexed_manifests import manifest_text
from archline.checker.languages.support.manifests import (
    as_table,
    parse_toml,
    read_manifest,
    string_at,
)
from archline.checker.languages.support.names.declared_names import Declaration, DeclaredNames
from archline.checker.languages.support.names.dotted_names import first_word, last_word, prefixes

_GENERATED = re.compile(
    r"""(?x) (?: \A | \. )
    (?: R2? | BR | Manifest | BuildConfig | BuildKonfig | BuildInfo | MR | DataBinderMapperImpl
      | Glide (?: App | Options | Requests? ) | databinding | generated | ksp | buildinfo
      | (?: Hilt | AutoValue ) _\w+ | Dagger[A-Z]\w*
      | [A-Z]\w*_ (?: \w*Factory | Impl | MembersInjector | Hilt\w+ | GeneratedInjector )
      | [A-Z]\w* (?: Directions | (?: Fragment | Activity | Dialog ) Args | JsonAdapter | Model_ )
    ) (?: \. | \Z )"""
)
_OF_PLAY = re.compile(r"(?:\A|\.)(?:routes|Routes|html|(?<=controllers\.)Assets\w*)(?:\.|\Z)")
_OF_SCHEMA = re.compile(r'(?m)^[ \t]*+(?:option\s++java_package\s*+=\s*+"|package\s++)([\w.]++)')
# The settings by which Apollo, SQLDelight, OpenAPI's generator and others are given a package.
_OF_PLUGIN = re.compile(
    r"""\b(?:packageName|packageOfResClass|apiPackage|modelPackage)
    \s*+(?:=|\.set\(|\()\s*+["']([\w.]++)["']""",
    re.VERBOSE,
)
_SCRIPTS = ("build.gradle", "build.gradle.kts")
_SCALA_SCRIPTS = (".sbt", "build.sc", ".mill", "project/Dependencies.scala")
_SCALA_LIBRARY = re.compile(r'"([\w.-]++)(?:"\s*+%++\s*+"|:++)([\w.-]++)[":]')


class Elsewhere:
    def __init__(self, codebase: Codebase[Any, Declaration], declared: DeclaredNames) -> None:
        self._codebase = codebase
        self._declared = declared

    def has(self, importer: str, name: str) -> bool:
        if first_word(name) in PLATFORM_ROOTS or _GENERATED.search(name):
            return True
        if _OF_PLAY.search(name) and self._has_play:
            return True
        if f"{name}.html" in self._generated:  # a package that has only templates
            return True
        for prefix in prefixes(name):
            if prefix in self._generated or prefix.lower() in self._catalogued:
                return True
            if self._declared.owns(importer, prefix):
                break
        return self._is_in_a_patched_library(importer, name)

    def _is_in_a_patched_library(self, importer: str, name: str) -> bool:
        """Whether the name is of another owner's library, to which the repository adds a file."""
        package = self._codebase.declarations(importer)[0].name
        if name.split(".")[:2] == package.split(".")[:2]:
            return False
        if "." in self._declared.library_of(importer, name):
            return True
        return any("." in start and start in self._catalogued for start in prefixes(name.lower()))

    @cached_property
    def _has_play(self) -> bool:
        """Elsewhere, `routes` and `html` are packages like any other."""
        for path in self._codebase.tree.paths:
            if basename(path) == "routes" or path.endswith((".routes", ".scala.html")):
                return True
        return False

    @cached_property
    def _generated(self) -> set[str]:
        """The packages and types that are made from schemas and templates."""
        names = set()
        for path in self._codebase.tree.paths:
            if path.endswith(".proto"):
                names.update(_OF_SCHEMA.findall(self._text_of(path)))
            elif path.endswith(".aidl"):
                stem = basename(path).removesuffix(".aidl")
                names.update(f"{each}.{stem}" for each in _OF_SCHEMA.findall(self._text_of(path)))
            elif path.endswith(".sq"):
                names.add(dirname(path).rpartition("/sqldelight/")[2].replace("/", "."))
            elif "/twirl/" in path:  # `a/b.scala.xml` makes `a.xml.b`
                package = dirname(path.rpartition("/twirl/")[2]).replace("/", ".")
                names.add(f"{package}.{last_word(path)}")
            elif path.endswith(_SCRIPTS):
                names.update(_OF_PLUGIN.findall(self._text_of(path)))
        return names

    @cached_property
    def _catalogued(self) -> set[str]:
        """How the names of the libraries that a whole build lists start, by custom."""
        starts = set()
        for path in self._codebase.tree.paths:
            if path.endswith(".versions.toml"):
                catalog = read_manifest(self._codebase, path, parse_toml) or {}
                for library in as_table(catalog.get("libraries")).values():
                    group, _, name = _coordinates(library).lower().partition(":")
                    word = last_word(name.partition(":")[0].replace("-", "."))
                    starts.update([group, f"{group}.{word}"])
            elif path.endswith(_SCALA_SCRIPTS):
                for group, name in _SCALA_LIBRARY.findall(self._text_of(path).lower()):
                    package = name.removesuffix("-core").replace("-", ".")  # as `cats.effect`
                    starts.update([group, package, f"{group}.{last_word(package)}"])
        return starts

    def _text_of(self, path: str) -> str:
        return read_manifest(self._codebase, path, manifest_text) or ""


def _coordinates(library: object) -> str:
    if isinstance(library, str):
        return library
    spelled = f"{string_at(library, 'group')}:{string_at(library, 'name')}"
    return string_at(library, "module") or spelled

"""Which imports meet the conditions of a `to` that are not about paths.

dependency-cruiser has some forty types of dependency. archline tells fewer apart: by where an
import leads, which is its `Kind`, and by its `Form`. So the conditions are tried on each sort of
dependency that a kind and a form stand for, and can be said if all of those give one answer.
"""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any, NamedTuple

from archline.checker.peers.dependency_cruiser.values import Untranslatable, strings


class Kind(Enum):
    RELATIVE = auto()  # a file, as `./a`
    SUBPATH = auto()  # a file, as `#a`
    LINKED = auto()  # a file, by the name of its package
    WORKSPACE = auto()  # the same, where dependency-cruiser knows that it is a workspace
    ALIASED = auto()  # a file, by any other name
    BUILT_IN = auto()
    PACKAGE = auto()
    UNRESOLVED = auto()


class Form(Enum):
    PLAIN = auto()
    TYPE_ONLY = auto()
    DYNAMIC = auto()


TYPE_KEYS = (
    "couldNotResolve",
    "dependencyTypes",
    "dependencyTypesNot",
    "dynamic",
    "preCompilationOnly",
)

_OF_MANIFESTS = "which packages are installed, and how package.json lists them, is not judged"
_TSCONFIG = {"local", "aliased", "aliased-tsconfig"}
_TYPES_OF_KIND = {
    Kind.RELATIVE: [{"local"}],
    Kind.SUBPATH: [{"local", "aliased", "aliased-subpath-import"}],
    Kind.ALIASED: [
        {*_TSCONFIG, "aliased-tsconfig-paths"},
        {*_TSCONFIG, "aliased-tsconfig-base-url"},
        {"local", "aliased", "aliased-webpack"},
    ],
    # It has only the first of these, but the others are how a rule asks for such an import.
    Kind.LINKED: [{"undetermined", "aliased", "aliased-workspace"}],
    Kind.WORKSPACE: [{"local", "aliased", "aliased-workspace"}],
    Kind.BUILT_IN: [{"core"}],
    Kind.PACKAGE: [{"npm"}, {"npm-dev"}, {"npm-optional"}, {"npm-peer"}, {"npm-no-pkg"}],
    Kind.UNRESOLVED: [{"unknown"}],
}
_TYPES_OF_FORM = {
    Form.PLAIN: [{"import"}, {"export"}, {"require"}],
    Form.TYPE_ONLY: [{"type-only", "import"}, {"type-only", "export"}],
    Form.DYNAMIC: [{"dynamic-import"}],
}
# Each of these comes with another type, which is then enough to say it.
_IMPLIED_BY = {
    "import-equals": "require",
    "jsdoc": "type-only",
    "jsdoc-bracket-import": "type-only",
    "jsdoc-import-tag": "type-only",
    "localmodule": "local",
    "npm-bundled": "npm",
    "npm-unknown": "npm-no-pkg",
    "triple-slash-directive": "type-only",
    "triple-slash-file-reference": "type-only",
    "triple-slash-type-reference": "type-only",
    "type-import": "type-only",
}
_STATEMENTS = {"import", "export", "require"}
_COMPILED_AWAY = "pre-compilation-only"


class Answer(NamedTuple):
    forms: dict[Kind, frozenset[Form]]  # of each kind that has any
    spares_development: bool  # the packages that only `devDependencies` has are left out
    gaps: list[str]  # what gets through, though dependency-cruiser would refuse it
    notes: list[str]


class Conditions:
    """`forbids` says whether an import that meets them is refused, or allowed."""

    def __init__(self, to: Mapping[str, Any], *, forbids: bool, specifies: bool) -> None:
        self._to = to
        self._forbids = forbids
        self._specifies = specifies  # only then is anything marked as compiled away
        self._wanted = set(strings(to.get("dependencyTypes"), "dependencyTypes"))
        self._unwanted = set(strings(to.get("dependencyTypesNot"), "dependencyTypesNot"))

    def answer(self, kinds: list[Kind], forms: frozenset[Form]) -> Answer:
        """For the imports of these kinds and forms, since no others are in question."""
        chosen: dict[Kind, frozenset[Form]] = {}
        gaps = self._gaps_of_unknown_types()
        notes = []
        if self._means_static() and not self._wanted >= _STATEMENTS:
            notes.append("it holds for `import`, `export … from` and `require` alike")
        spares_development = False
        for kind in kinds:
            met = set()
            for form in forms:
                answers = self._answers(kind, form)
                if all(answers):
                    met.add(form)
                elif any(answers) and kind != Kind.PACKAGE:
                    raise Untranslatable(f"archline cannot tell {self._listed()} from the others")
                elif any(answers) and self._forbids and answers[0]:
                    met.add(form)
                    spares_development = not answers[1]
                    notes.append(_note_on_packages(spares_development))
                elif any(answers):
                    gaps.append(_OF_MANIFESTS)
                    if not self._forbids:
                        met.add(form)
            if met:
                chosen[kind] = frozenset(met)
        if self._forbids and self._is_about_unresolved() and Kind.PACKAGE in kinds:
            gaps.append("whether a package is installed is not judged")
        for met_forms in chosen.values():
            gaps += self._gaps_of(met_forms, forms)
        return Answer(chosen, spares_development, gaps, notes)

    def _answers(self, kind: Kind, form: Form) -> list[bool]:
        """One for each sort of the kind."""
        answers = []
        for of_kind in _TYPES_OF_KIND[kind]:
            sorts = {self._meets(kind, form, of_kind | of_form) for of_form in _TYPES_OF_FORM[form]}
            if len(sorts) > 1 and not self._means_static():
                raise Untranslatable("`import`, `export` and `require` are not told apart")
            answers.append(any(sorts))
        return answers

    def _means_static(self) -> bool:
        """Whether the rule lists `import` as the usual form, and spares no other on purpose."""
        return self._forbids and "import" in self._wanted and not self._unwanted & _STATEMENTS

    def _meets(self, kind: Kind, form: Form, types: set[str]) -> bool:
        is_compiled_away = form == Form.TYPE_ONLY
        if is_compiled_away and self._specifies:
            types = types | {_COMPILED_AWAY}
        if kind == Kind.UNRESOLVED:
            types = {"unknown"}
        facts = {
            "couldNotResolve": kind == Kind.UNRESOLVED,
            "dynamic": form == Form.DYNAMIC,
            "preCompilationOnly": is_compiled_away if self._specifies else None,
        }
        if any(key in self._to and self._to[key] != fact for key, fact in facts.items()):
            return False
        if "dependencyTypes" in self._to and not types & self._wanted:
            return False
        return not types & self._unwanted

    def _gaps_of_unknown_types(self) -> list[str]:
        """A type that nothing here has is harmless where it would only have spared an import."""
        known = {_COMPILED_AWAY}
        for sorts in [*_TYPES_OF_KIND.values(), *_TYPES_OF_FORM.values()]:
            known.update(*sorts)
        refused = self._wanted if self._forbids else self._unwanted
        gaps = []
        for name in sorted(refused - known):
            if name == "deprecated":
                gaps.append("which packages are deprecated is not judged")
            elif _IMPLIED_BY.get(name) in refused:
                continue
            elif name.startswith("npm"):
                gaps.append(_OF_MANIFESTS)
            else:
                gaps.append(f"archline cannot tell `{name}` from other dependencies")
        by_compiler = self._to.get("preCompilationOnly") == self._forbids
        if self._specifies and (by_compiler or _COMPILED_AWAY in refused):
            gaps.append("an import that is not marked `type` is taken to outlast compilation")
        return gaps

    def _gaps_of(self, met: frozenset[Form], forms: frozenset[Form]) -> list[str]:
        refused = met if self._forbids else forms - met
        if Form.PLAIN in refused and Form.DYNAMIC in forms - refused:
            return ["a `require` inside a function is taken for a dynamic import"]
        return []

    def _is_about_unresolved(self) -> bool:
        return self._to.get("couldNotResolve") is True or "unknown" in self._wanted

    def _listed(self) -> str:
        return ", ".join(f"`{name}`" for name in sorted(self._wanted | self._unwanted))


def _note_on_packages(spares_development: bool) -> str:
    if spares_development:
        return "it holds for all packages but those that are only in devDependencies today"
    return "it holds for all packages, however package.json lists them"


def filters_for(forms: frozenset[Form]) -> list[dict[str, str]]:
    """The keys of a matrix that choose the imports of these forms. It may take two sets of them."""
    if Form.PLAIN in forms:
        keys = {}
        if Form.TYPE_ONLY not in forms:
            keys["typeOnly"] = "ignore"
        if Form.DYNAMIC not in forms:
            keys["deferred"] = "ignore"
        return [keys]
    filters = []
    if Form.TYPE_ONLY in forms:
        filters.append({"typeOnly": "only"})
    if Form.DYNAMIC in forms:
        filters.append({"typeOnly": "ignore", "deferred": "only"})
    return filters

"""The files that declare each namespace and class, and which of them an importer means."""

from collections import Counter
from collections.abc import Iterable
from posixpath import splitext

from archline.canonical.base.cached import cached_property
from archline.checker.languages.api import Codebase, Target
from archline.checker.languages.clojure.hosts import ClosureLibraries, JavaClasses
from archline.checker.languages.clojure.projects import Projects
from archline.checker.languages.clojure.reader import JS, JVM
from archline.checker.languages.clojure.references import Declaration, Reference
from archline.checker.languages.clojure.standard import is_standard
from archline.checker.languages.support.name_index import NameIndex
from archline.checker.languages.support.real_files import real_files

SUFFIXES = {JVM: (".clj", ".cljc"), JS: (".cljs", ".cljc")}  # in the order in which they are tried

# These hold stand-ins for other libraries' macros, under those libraries' own names.
_LINTER_FOLDERS = ("/.clj-kondo/", "/clj-kondo.exports/")
_DOMAINS = frozenset("com org net io dev me de fr uk nl se no fi ch eu edu co ai tech".split())


def path_of(namespace: str) -> str:
    """`a/b_c` for `a.b-c`."""
    return namespace.replace("-", "_").replace(".", "/")


def _root_of(namespace: str) -> str:
    """The part of a name that tells whose it is: `shop`, or `com.acme`."""
    words = namespace.split(".")
    if words[0] in _DOMAINS and len(words) > 2:
        return ".".join(words[: 3 if words[1] in ("github", "gitlab") else 2])
    return words[0]


class Namespaces:
    def __init__(self, codebase: Codebase[Reference, Declaration], projects: Projects) -> None:
        self._codebase = codebase
        self._projects = projects
        self._declared: dict[str, str] = {}  # the first namespace of each file
        namespaces = []
        self._classes: dict[str, list[str]] = {}
        for path in codebase.paths:
            for kind, name in codebase.declarations(path):
                if kind == "class":
                    self._classes.setdefault(name, []).append(path)
                    continue
                self._declared.setdefault(path, name)
                if kind == "namespace":
                    namespaces.append((path_of(name), path))
        self._index = NameIndex(codebase, namespaces, projects.of)

    def find(self, importer: str, name: str, platform: str) -> Target | None:
        files = self._index.files(path_of(name))
        placed = [file for file in files if _is_at(file, path_of(name))]
        if is_standard(name):  # only Clojure's own repository, or a patch of it, has the real one
            placed = [file for file in placed if not self._is_double(file)]
        elif not placed:
            placed = [file for file in files if self._is_beside(importer, file)]
        found = self._on_platform(importer, name, placed, platform)
        if found is None and platform == JS and "." in name:
            return self._choose(importer, name, self._closure.files(path_of(name)))
        return found

    def find_class(self, importer: str, name: str, platform: str) -> Target | None:
        if platform == JVM:
            sources = self._java.files(name)
            if is_standard(name):
                sources = [file for file in sources if not self._is_double(file)]
            found = self._choose(importer, name, sources)
            if found:
                return found
        files = self._classes.get(name) or self._classes.get(name.replace("-", "_"), [])
        return self._on_platform(importer, name, list(dict.fromkeys(files)), platform)

    def source_root(self, path: str) -> str | None:
        """The folder of the class path in which a file lies, with a slash unless it is the top."""
        namespace = path_of(self._declared.get(path, ""))
        if namespace and _is_at(path, namespace):
            return splitext(path)[0].removesuffix(namespace)
        return None

    def namespace_of(self, path: str) -> str:
        return self._declared.get(path, "")

    def should_be_here(self, importer: str, name: str) -> bool:
        """Whether it starts as the project's own namespaces do, and no library's may."""
        root = _root_of(name)
        project = self._projects.of(importer)
        if root == name or root in ("clojure", "cljs") or is_standard(name):
            return False
        if root in self._projects.outside_words(project):
            return False
        usual_root = self._usual_roots.get(project)
        own = self.namespace_of(importer)
        # A script's one word, such as `hiccup`, is often that of the library which it tries out.
        if usual_root and "." not in own:
            return path_of(root) == usual_root
        return path_of(root) in (path_of(_root_of(own)), usual_root)

    def _is_beside(self, importer: str, file: str) -> bool:
        """A namespace at another path than its name's is seen only in its own project."""
        return self._projects.of(importer) == self._projects.of(file)

    def _on_platform(
        self, importer: str, name: str, files: list[str], platform: str
    ) -> Target | None:
        """A `.cljc` file counts only where no file for that platform alone stands beside it."""
        own_suffix, common_suffix = SUFFIXES[platform]
        specific = [file for file in files if file.endswith(own_suffix)]
        common = [file for file in files if file.endswith(common_suffix)]
        found = self._choose(importer, name, specific)
        if found is None or self._projects.of(found.name) != self._projects.of(importer):
            nearer = [file for file in common if self._is_beside(importer, file)]
            found = self._choose(importer, name, nearer) or found
        return found or self._choose(importer, name, common)

    def _choose(self, importer: str, name: str, files: Iterable[str]) -> Target | None:
        seen = real_files(self._codebase, [file for file in files if self._sees(importer, file)])
        if len(seen) == 1 and not self._is_double(seen[0]):
            return Target("file", seen[0])
        return self._index.choose(importer, name, seen)

    def _is_double(self, file: str) -> bool:
        """`src/shop/test/check.clj` is none: it is on the product's class path all the same."""
        if not self._codebase.is_test(file):
            return False
        root = self.source_root(file)
        return not root or self._codebase.is_test(f"{root}a.clj")

    def _sees(self, importer: str, file: str) -> bool:
        if _is_for_linter(file) and not _is_for_linter(importer):
            return False
        return self._projects.sees(importer, file)

    @cached_property
    def _closure(self) -> ClosureLibraries:
        return ClosureLibraries(self._codebase)

    @cached_property
    def _java(self) -> JavaClasses:
        return JavaClasses(self._codebase)

    @cached_property
    def _usual_roots(self) -> dict[str | None, str]:
        """How most namespaces of each project start."""
        counts: dict[str | None, Counter[str]] = {}
        for path, name in self._declared.items():
            if "." in name and not _is_for_linter(path):
                counts.setdefault(self._projects.of(path), Counter())[path_of(_root_of(name))] += 1
        return {project: roots.most_common(1)[0][0] for project, roots in counts.items()}


def _is_at(file: str, place: str) -> bool:
    return f"/{splitext(file)[0]}".endswith(f"/{place}")


def _is_for_linter(path: str) -> bool:
    return any(folder in f"/{path}" for folder in _LINTER_FOLDERS)

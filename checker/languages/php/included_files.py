"""The file that an include leads to."""

from posixpath import dirname

from archline.canonical.base.cached import cached_property
from archline.checker.files.paths import folders_above, is_outside, joined
from archline.checker.languages.api import Codebase, Target
from archline.checker.languages.php.forms import Declaration, Usage, Written, last_part
from archline.checker.languages.php.packages import Packages
from archline.checker.languages.support.ignored_files import IgnoredFiles
from archline.checker.languages.support.loading import path_templates
from archline.checker.languages.support.places import LONGEST_PATH, file_at, has_folder, target_at

_DEEPEST_CONSTANT = 8  # defined by another, which is defined by another
_ANY_FILE = ""
# A file of settings is often made from a copy, such as `config.php.dist` or `config-sample.php`.
_COPIES = (".php.dist", ".php.example", ".dist.php", ".example.php", ".sample.php", "-sample.php")


class IncludedFiles:
    def __init__(self, codebase: Codebase[Usage, Declaration], packages: Packages) -> None:
        self._codebase = codebase
        self._packages = packages
        self._ignored = IgnoredFiles(codebase.tree)
        self._by_includer: dict[str, set[str]] = {}

    def of(self, path: str) -> set[str]:
        """The files that a file includes itself."""
        if path not in self._by_includer:
            files = self._by_includer[path] = set()
            for written in self._codebase.parsed(path).imports:
                target = written.detail.form == "include" and self.target(path, written)
                if target and target.kind == "file":
                    files.add(target.name)
        return self._by_includer[path]

    @cached_property
    def by_anyone(self) -> set[str]:
        files = set()
        for path in self._codebase.paths:
            if not self._packages.is_installed(path) and not self._codebase.is_test(path):
                files |= self.of(path)
        return files

    def target(self, path: str, written: Written) -> Target | None:
        filled = self._filled(path, written.detail.names[0])
        if filled is None or len(filled) > LONGEST_PATH:
            return None
        place = path_templates.path_from_root(filled)
        if place is None:
            target = self._searched(path, filled)
        else:
            target = target_at(self._codebase, place, written.name)
        place = target.expected_at or target.name
        if place.endswith("autoload.php") and target.kind != "file":
            return None  # Composer writes it
        if self._packages.is_installed(place):
            return Target("external", place.rpartition("vendor/")[2])
        if target.kind == "unresolved" and (written.detail.is_optional or self._is_local(place)):
            return None
        return target

    def _is_local(self, path: str) -> bool:
        """Whether each installation is meant to make the file for itself."""
        if self._ignored.has(path):
            return True
        return any(self._codebase.tree.has(path.removesuffix(".php") + end) for end in _COPIES)

    def _searched(self, includer: str, name: str) -> Target:
        """A path that starts at the includer's folder, or at that of the script which was run."""
        places = [joined(folder, name) for folder in folders_above(includer)]
        found = [file_at(self._codebase, place) for place in places]
        if found[0]:
            return found[0]
        files = list(filter(None, found))
        if len(files) == 1:
            return files[0]
        if files:
            return Target("unresolved", name)
        if is_outside(places[0]):
            return Target("external", name)
        for place in places:
            if self._packages.is_installed(place):
                return Target("unresolved", name, place)
        # PEAR's libraries, such as `Mail.php` and `Net/SMTP.php`, are on the `include_path`.
        if "/" not in name and name[:1].isupper():
            return Target("external", name)
        for place in places:
            if name.startswith(".") or has_folder(self._codebase, dirname(place)):
                return Target("unresolved", name, place)
        return Target("external", name)

    def _filled(self, path: str, template: str) -> str | None:
        """The template without symbols, or None if a constant has no one known value."""
        template = self._anchored(template, path)
        for _ in range(_DEEPEST_CONSTANT):
            if path_templates.is_literal(template):
                return template
            for constant in path_templates.symbols_in(template):
                value = self._value_of(constant, path)
                if value is None or len(template) > LONGEST_PATH:
                    return None
                template = template.replace(constant, value)
        return None

    def _value_of(self, constant: str, user: str) -> str | None:
        """By the file's own definition, or else by those in its package if they agree."""
        by_file = self._definitions.get((self._packages.of(user).folder, constant), {})
        values = by_file.get(user) or by_file.get(_ANY_FILE, set())
        if len(values) != 1:
            return None
        return next(iter(values)) or None

    @cached_property
    def _definitions(self) -> dict[tuple[str, str], dict[str, set[str]]]:
        """The values of constants, by the package's folder and the symbol, and then by file."""
        definitions: dict[tuple[str, str], dict[str, set[str]]] = {}
        for path in self._codebase.paths:
            if self._packages.is_installed(path):
                continue
            for kind, name, template in self._codebase.declarations(path):
                if kind != "const":
                    continue
                key = (self._packages.of(path).folder, path_templates.symbol(last_part(name)))
                value = path_templates.normalised(self._anchored(template, path))
                by_file = definitions.setdefault(key, {})
                by_file.setdefault(path, set()).add(value)
                if not self._codebase.is_test(path):
                    by_file.setdefault(_ANY_FILE, set()).add(value)
        return definitions

    def _anchored(self, template: str, path: str) -> str:
        return path_templates.anchored(template, path, self._application_of)

    def _application_of(self, path: str) -> str:
        """What Laravel's `base_path()` gives. A library's is that of whoever installs it."""
        for folder in folders_above(path):
            if self._codebase.tree.has(joined(folder, "artisan")):
                return folder
        return ".."

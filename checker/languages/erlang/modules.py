"""Finding an Erlang module, for Erlang's resolver and for Elixir's."""

from posixpath import basename, splitext

from archline.checker.languages.api import AnyCodebase, Target
from archline.checker.languages.beam.modules import is_installed
from archline.checker.languages.beam.standard import is_standard
from archline.checker.languages.erlang.applications import Applications

_GRAMMARS = (".xrl", ".yrl", ".asn1", ".asn", ".peg")  # the build makes a module of each
_GENERATED_ENDINGS = ("_pb", "_dtl")
_GRPC_ENDINGS = ("_bhvr", "_client")


class ErlangModules:
    def __init__(self, codebase: AnyCodebase) -> None:
        self.applications = Applications(codebase)
        self._has_protocols = any(path.endswith(".proto") for path in codebase.tree.paths)
        self._files: dict[str, list[str]] = {}  # by module
        for suffixes in (".erl", _GRAMMARS):
            for path in codebase.tree.paths:
                if path.endswith(suffixes) and not is_installed(codebase, path):
                    self._add(path)

    def _add(self, path: str) -> None:
        module, suffix = splitext(basename(path))
        files = self._files.setdefault(module, [])
        # What was made from a grammar may be committed too, and then it is the module.
        if suffix == ".erl" or self.applications.of(path) not in map(self.applications.of, files):
            files.append(path)

    def find(self, importer: str, module: str) -> Target | None:
        """Where a module is in the repository, if the importer can see it."""
        files = self._files.get(module)
        if not files:
            return None
        if is_standard(module):
            files = [file for file in files if self._may_replace_standard(importer, file)]
        return self.applications.choose(importer, module, files)

    def target(self, importer: str, module: str) -> Target:
        found = self.find(importer, module)
        if found:
            return found
        if self._should_be_here(importer, module):
            return Target("unresolved", module)
        return Target("external", module)

    def _may_replace_standard(self, importer: str, file: str) -> bool:
        """Another application's `json.erl` is not OTP's, unless this repository is OTP."""
        own = self.applications.of(importer)
        other = self.applications.of(file)
        return own == other or self.applications.is_used_by(own, other)

    def _should_be_here(self, importer: str, module: str) -> bool:
        """Whether its name starts as, by custom, only those of the repository's modules do."""
        if is_standard(module) or module.endswith(_GENERATED_ENDINGS):
            return False
        if module.endswith(_GRPC_ENDINGS) and self._has_protocols:
            return False
        first_word, underscore, _ = module.partition("_")
        if not underscore:
            return False
        own = self.applications.of(importer)
        for dependency in self.applications.dependencies_of(own):
            is_outside = not self.applications.named(dependency)
            if is_outside and dependency.partition("_")[0] == first_word:
                return False
        name = self.applications.names.get(own)
        if name is None:
            return basename(importer).startswith(f"{first_word}_")
        used = filter(self.applications.named, self.applications.dependencies_of(own))
        return any(module.startswith(f"{each}_") for each in [name, *used])

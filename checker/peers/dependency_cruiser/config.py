"""A config, merged with those that it extends."""

import posixpath
from dataclasses import dataclass, field
from typing import Any

from archline.canonical.base.encoding import decode
from archline.canonical.base.errors import ArchlineError, InvalidInput
from archline.canonical.base.line_ends import text_to_lf
from archline.canonical.base.wording import did_you_mean, quote, shell_word
from archline.checker.files.paths import beside
from archline.checker.model.place import Place
from archline.checker.peers.dependency_cruiser.presets import preset
from archline.checker.peers.dependency_cruiser.script import DEFAULT, exported_by
from archline.checker.peers.dependency_cruiser.values import (
    Computed,
    Table,
    Untranslatable,
    first_computed,
    require_known,
    strings,
)
from archline.checker.peers.translation import Omission, PeerConfig

_RULE_LISTS = ("forbidden", "allowed", "required")
_KEYS = (*_RULE_LISTS, "allowedSeverity", "extends", "options", "$schema")
_SUFFIXES = ("", ".js", ".json", ".cjs", ".mjs", ".ts", ".cts", ".mts", "/index.js")
_MOST_FILES_READ = 1000  # files that each load the next one twice would take for ever


@dataclass
class Config:
    options: Table
    forbidden: list[Table] = field(default_factory=list)
    required: list[Table] = field(default_factory=list)
    allowed: list[Table] = field(default_factory=list)
    allowed_severity: Any = None
    lacks_some_allowed: bool = False  # an entry of `allowed` could not be read


def read_config(peer: PeerConfig) -> tuple[Config, list[Omission]]:
    """The config, and the parts of it that cannot be read. Raises `InvalidInput`."""
    reader = _Reader(peer)
    written = reader.value_of(peer.path, peer.text)
    config = reader.config_of(written, peer.path)
    has_rules = config.forbidden or config.required or config.allowed
    if reader.computed and not has_rules:
        raise _all_computed(peer, reader.computed[0])
    if not has_rules and not written.keys() & set(_KEYS):
        raise InvalidInput("it has none of the keys of a dependency-cruiser config")
    return config, reader.omissions


def _all_computed(peer: PeerConfig, computed: Computed) -> ArchlineError:
    name = posixpath.relpath(peer.path, peer.working_folder or ".")
    script = "import(process.argv[1]).then(m => console.log(JSON.stringify(m.default, null, 2)))"
    printed = shell_word(posixpath.join(posixpath.dirname(name), "printed.json"))
    cause = (
        "code computes the rules, and archline runs nobody's code. Print them as JSON:\n"
        f"  node -e '{script}' {shell_word('./' + name)} > {printed}\n"
        f"Then run `archline init --from {printed}`, with the same folders"
    )
    if computed.place.file == peer.path:
        return InvalidInput(cause, computed.place.line)
    return ArchlineError(f"{computed.place}: {cause}")


class _Reader:
    def __init__(self, peer: PeerConfig) -> None:
        self._tree = peer.project.tree
        self._open_scripts: list[str] = []
        self._open_configs: list[str] = []
        self._files_read = 0
        self.omissions: list[Omission] = []
        self.computed: list[Computed] = []

    def value_of(self, path: str, text: str, name: str = DEFAULT) -> Any:
        def load(specifier: str, wanted: str) -> object | None:
            return self._load(specifier, Place(path), wanted)[1]

        self._open_scripts.append(path)
        value = exported_by(path, text, name, load)
        self._open_scripts.pop()
        return value

    def config_of(self, written: object, path: str) -> Config:
        config = Config(options=Table(Place(path)))
        if isinstance(written, Computed):
            self._omit(path, written, written.place)
            return config
        if not isinstance(written, Table):
            raise ArchlineError(f"{path}: a config is an object, and this is not")
        self._report_other_keys(written)
        options = written.get("options", config.options)
        if isinstance(options, Table):
            config.options = options
        else:
            self._omit("options", options, written.place)
        config.forbidden = self._rules(written, "forbidden")
        config.required = self._rules(written, "required")
        omitted_before = len(self.omissions)
        config.allowed = self._rules(written, "allowed")
        config.lacks_some_allowed = len(self.omissions) > omitted_before
        config.allowed_severity = written.get("allowedSeverity")

        self._open_configs.append(path)
        for base in self._bases(written):
            config = _merged(config, base)
        self._open_configs.pop()
        return config

    def _report_other_keys(self, written: Table) -> None:
        for key, value in written.items():
            if key == "...":
                self._omit("a part of the config", value, written.place)
            elif key not in _KEYS:
                cause = f"dependency-cruiser has no such key; {did_you_mean(key, _KEYS)}"
                self.omissions.append(Omission(key, written.place, cause))

    def _rules(self, written: Table, key: str) -> list[Table]:
        members = written.get(key) or []
        if not isinstance(members, list):
            members = [members]
        rules = []
        for member in members:
            if isinstance(member, Table):
                rules.append(member)
            else:
                self._omit(f"rules in `{key}`", member, written.place)
        return rules

    def _bases(self, written: Table) -> list[Config]:
        try:
            require_known(written.get("extends"))
            specifiers = strings(written.get("extends"), "extends")
        except Untranslatable as error:
            self.omissions.append(Omission("extends", written.place, str(error)))
            return []
        bases = []
        for specifier in specifiers:
            path, value = self._load(specifier, written.place)
            if path in self._open_configs:
                raise ArchlineError(f"{written.place}: `extends` leads back to {path}")
            if value is None:
                cause = "it is not in the repository; copy it there, and extend the copy"
                self.omissions.append(Omission(f"extends {quote(specifier)}", written.place, cause))
            else:
                bases.append(self.config_of(value, path))
        return bases

    def _load(self, specifier: str, place: Place, name: str = DEFAULT) -> tuple[str, object | None]:
        """The path and the value of the module that a file names. The value may be unknown."""
        known = preset(specifier, place)
        if known and name != DEFAULT:
            return specifier, known.get(name)
        if known is not None or not specifier.startswith("."):
            return specifier, known
        for suffix in _SUFFIXES:
            path = beside(place.file, specifier + suffix)
            if self._tree.has(path) and path not in self._open_scripts:
                return path, self._value_of_file(path, name)
        return specifier, None

    def _value_of_file(self, path: str, name: str) -> Any:
        self._files_read += 1
        if self._files_read > _MOST_FILES_READ:
            cause = f"the config loads other files more than {_MOST_FILES_READ:,} times"
            raise ArchlineError(f"{path}: {cause}, which is the limit; print it as JSON")
        try:
            return self.value_of(path, text_to_lf(decode(self._tree.read(path))), name)
        except OSError as error:
            raise ArchlineError(f"{path}: {error.strerror}") from None
        except InvalidInput as error:
            raise ArchlineError(f"{Place(path, error.line)}: {error.cause}") from None

    def _omit(self, name: str, value: object, place: Place) -> None:
        """Lists something that should have been an object."""
        computed = first_computed(value)
        if computed:
            self.computed.append(computed)
            self.omissions.append(Omission(name, computed.place, computed.cause))
        else:
            self.omissions.append(Omission(name, place, f"{quote(value)} is not an object"))


def _merged(own: Config, base: Config) -> Config:
    options = Table(own.options.place, {**base.options, **own.options})
    return Config(
        options,
        forbidden=_merged_rules(own.forbidden, base.forbidden),
        required=_merged_rules(own.required, base.required),
        allowed=own.allowed + [entry for entry in base.allowed if entry not in own.allowed],
        allowed_severity=own.allowed_severity or base.allowed_severity,
        lacks_some_allowed=own.lacks_some_allowed or base.lacks_some_allowed,
    )


def _merged_rules(own: list[Table], base: list[Table]) -> list[Table]:
    """Rules of one name become one, in which the first to have a key decides."""
    named: dict[str, Table] = {}
    unnamed: list[Table] = []
    for rule in own:
        _add_rule(rule, named, unnamed, inherits=False)
    for rule in base:
        _add_rule(rule, named, unnamed, inherits=True)
    return [*named.values(), *unnamed]


def _add_rule(rule: Table, named: dict[str, Table], unnamed: list[Table], inherits: bool) -> None:
    name = rule.get("name")
    if not name or not isinstance(name, str):
        if rule not in unnamed:
            unnamed.append(rule)
    elif name not in named:
        named[name] = rule
    elif inherits:
        named[name] = Table(named[name].place, {**rule, **named[name]})

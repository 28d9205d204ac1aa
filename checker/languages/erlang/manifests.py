"""Reading `rebar.config` and an application's `.app.src`, which are files of Erlang terms."""

import re
from typing import NamedTuple

from archline.checker.languages.api import Span
from archline.checker.languages.erlang.lexer import LEXER, atom_in, terms_in
from archline.checker.languages.support.lexed_manifests import manifest_text, masked_if_sound
from archline.checker.languages.support.masked import MaskedText

_INCLUDE_FOLDER = re.compile(r'\{\s*+i\s*+,\s*+(?=")')
_DEPENDENCIES = re.compile(r"\{\s*+(?:deps|(?:included_|optional_)?applications)\s*+,\s*+(?=\[)")

_MIX_DEPENDENCY = re.compile(r"\{\s*+:(\w++)\s*+,")


class Manifest(NamedTuple):
    dependencies: list[str]  # the names of applications, for every profile
    include_folders: list[str]  # from the manifest's own


def parse_manifest(data: bytes) -> Manifest:
    masked = masked_if_sound(LEXER, manifest_text(data))
    dependencies = []
    for listed in _DEPENDENCIES.finditer(masked.text):
        dependencies += [_name_of(masked, term) for term in terms_in(masked, listed.end())]
    folders = []
    for option in _INCLUDE_FOLDER.finditer(masked.text):
        if option.end() in masked.strings:
            folders.append(masked.at(masked.strings[option.end()].content))
    return Manifest(list(filter(None, dependencies)), folders)


def parse_mix_file(data: bytes) -> Manifest:
    """With no grammar, any tuple that starts with an atom has to count as a dependency."""
    return Manifest(_MIX_DEPENDENCY.findall(manifest_text(data)), [])


def _name_of(masked: MaskedText, dependency: Span) -> str:
    """A dependency is an atom, or a tuple that starts with one."""
    if masked.text.startswith("{", dependency.start):
        dependency = next(terms_in(masked, dependency.start))
    return atom_in(masked, dependency)

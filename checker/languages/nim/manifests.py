"""The folders that Nim's configuration files and a `.nimble` file add to the search path."""

import re

from archline.checker.languages.nim.lexer import LEXER
from archline.checker.languages.support.lexed_manifests import manifest_text, masked_if_sound
from archline.checker.languages.support.masked import MaskedText

_IN_A_CFG = re.compile(
    r"""(?imx) ^ [ \t]*+ -{0,2} p(?:ath)? [ \t]*+ [:=] [ \t]*+
    (?: r?" ([^"\n]*+) " | ([^\s"\#]++) )
    """
)
_IN_A_SCRIPT = re.compile(r'\bswitch\s*+\(?\s*+(?P<key>"++)\s*+,|--\s*+p(?:ath)?\s*+:')
_TERM = re.compile(
    r"""(?x) [ \t]*+ (?P<joint> [/&] \s*+ )?
    (?: r? (?P<string> "++ )
      | (?P<here> (?: thisDir | projectDir ) (?: \(\) )?
          | currentSourcePath (?: \(\) )? \. parentDir (?: \(\) )?
          | parentDir \( currentSourcePath (?: \(\) )? \) )
      | (?P<up> \. parentDir (?: \(\) )? )
    )
    """
)
_END_OF_VALUE = re.compile(r"[ \t]*+(?:[\n);]|\Z)")
_BARE = re.compile(r"[ \t]*+([\w./]++)[ \t]*+$", re.MULTILINE)
_OWN_FOLDER = re.compile(r"(?i)\A\$(?:config|projectdir|projectpath)\b")
_IN_A_PACKAGE = re.compile(r'(?im)^[ \t]*+(?:src_?dir|paths)\s*+[=:]\s*+(?:@?\[[^]]*+\]|r?"++)')


def paths_in_cfg(data: bytes) -> list[str]:
    text = manifest_text(data)
    return _from_own_folder([found[1] or found[2] or "." for found in _IN_A_CFG.finditer(text)])


def paths_in_script(data: bytes) -> list[str]:
    masked = _masked(data)
    paths = []
    for found in _IN_A_SCRIPT.finditer(masked.text):
        if found["key"] and _string(masked, found.start("key")) not in ("path", "p"):
            continue
        path = _folded(masked, found.end())
        bare = _BARE.match(masked.text, found.end())
        if path:
            paths.append(path)
        elif bare and not found["key"]:
            paths.append(bare[1])
    return _from_own_folder(paths)


def paths_in_package(data: bytes) -> list[str]:
    masked = _masked(data)
    paths = []
    for found in _IN_A_PACKAGE.finditer(masked.text):
        for string in re.finditer('"+', found[0]):
            paths.append(_string(masked, found.start() + string.start()))
    return _from_own_folder(paths)


def _masked(data: bytes) -> MaskedText:
    text = manifest_text(data)
    if text.lstrip().lower().startswith("[package]"):  # the old format, which is INI
        text = re.sub(r"(?m)^;", "#", text)
    return masked_if_sound(LEXER, text)


def _string(masked: MaskedText, start: int) -> str:
    string = masked.strings.get(start)
    return masked.at(string.content) if string else ""


def _folded(masked: MaskedText, position: int) -> str:
    """The value of strings and the script's own folder, joined by `/` and `&`; or else ""."""
    path = ""
    while not _END_OF_VALUE.match(masked.text, position):
        term = _TERM.match(masked.text, position)
        if term is None:
            return ""
        if term["up"] or (term["joint"] or "").startswith("/"):
            path += "/"
        if term["string"]:
            path += _string(masked, term.start("string"))
        else:
            path += ".." if term["up"] else "."
        position = term.end()
    return path


def _from_own_folder(paths: list[str]) -> list[str]:
    """Less those that start at the compiler's folders, or at the user's."""
    paths = [_OWN_FOLDER.sub(".", re.sub(r"\\+", "/", path)) for path in paths]
    return [path for path in paths if not path.startswith(("$", "~", "/"))]

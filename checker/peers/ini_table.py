"""Reading INI as a `Table`. configparser gives the values, but keeps no lines and no comments."""

import configparser
import re
from typing import Any

from archline.canonical.base.errors import InvalidInput
from archline.checker.peers.table import Outline, Table


def ini_table(file: str, text: str, prefix: str) -> Table:
    """A table for each section whose name starts with `prefix`. Raises `InvalidInput`.

    A value of several lines is a list.
    """
    parser = _parsed(text)
    outline = _outline(file, text)
    sections = {}
    for name in parser.sections():
        if name.startswith(prefix):
            sections[name] = _values(parser[name], outline)
    return Table(sections, outline)


def _parsed(text: str) -> configparser.ConfigParser:
    parser = configparser.ConfigParser()
    try:
        parser.read_string(text)
    except configparser.DuplicateSectionError as error:
        raise InvalidInput(f"the section [{error.section}] is repeated", error.lineno) from None
    except configparser.DuplicateOptionError as error:
        raise InvalidInput(f"the key {error.option} is repeated", error.lineno) from None
    except configparser.MissingSectionHeaderError as error:
        raise InvalidInput("not valid INI: this line is in no [section]", error.lineno) from None
    except configparser.ParsingError as error:
        line, _ = error.errors[0]
        cause = "not valid INI: this line is no `key = value`; indent it if it belongs to a list"
        raise InvalidInput(cause, line) from None
    return parser


def _values(section: configparser.SectionProxy, outline: Outline) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key in section:
        try:
            value = section[key]
        except configparser.InterpolationError:
            cause = f"{key} has a % that names no other key; write %% for the sign itself"
            raise InvalidInput(cause, outline.lines.get((section.name, key))) from None
        if "\n" in value:
            values[key] = [line for line in value.split("\n") if line]
        else:
            values[key] = value
    return values


def _outline(file: str, text: str) -> Outline:
    """The text is valid INI. A line that is indented more than the last key belongs to that key."""
    outline = Outline(file, lines={}, comment_lines={}, end_comments={})
    section = ""
    key = ""
    key_indent = 0
    index = 0
    for number, line in enumerate(text.split("\n"), start=1):
        content = line.strip()
        if not content:
            continue
        indent = len(line) - len(line.lstrip())
        header = configparser.ConfigParser.SECTCRE.match(content)
        if content.startswith(("#", ";")):
            outline.comment_lines[number] = content.lstrip("#;")
        elif key and indent > key_indent:
            outline.lines[(section, key, index)] = number
            index += 1
        elif header:
            section = header["header"]
            key = ""
            outline.lines[(section,)] = number
        else:
            written_key, first_value = re.split("[=:]", content, maxsplit=1)
            key = written_key.strip().lower()
            key_indent = indent
            outline.lines[(section, key)] = number
            index = 0
            if first_value:
                outline.lines[(section, key, index)] = number
                index += 1
    return outline

"""The scripts inside Vue, Svelte and Astro components, and the imports in their markup."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from archline.checker.languages.api import ParseFault, Span, WrittenImport
from archline.checker.languages.typescript.forms import Written

COMPONENT_SUFFIXES = (".vue", ".svelte", ".astro")

# Most repositories have no component, so `re` compiles these at their first use.
_BLOCK_OR_COMMENT = r"""(?asx)
    < (?<! ["'`]< )  # right after a quote, it is the text of a string
    (?: !-- .*? (?: --> | (?P<unclosed> \Z ) )
      | (?P<tag> script | style | template ) (?=[\s>])
        (?P<attributes> (?> [^<>"'] | "[^"]{0,999}" | '[^']{0,999}' )*+ ) >
    )
"""
_ATTRIBUTE = r"""(?x)
    (?P<name> [^\s=/"']++ )
    (?: \s*+ = \s*+ ["']? (?P<value> (?<=") [^"]*+ | (?<=') [^']*+ | \S*+ ) )?
"""
_OTHER_BLOCK = r"(?m)^<(?!(?:script|style|template)[\s>])[A-Za-z]"
_FRONT_MATTER = r"(?ams)\s*---(?P<code>.*?)(?:^---|\Z)"
_TYPE_OF_CODE = r"(?i)|module|ts|(?:text|application)/(?:javascript|typescript|ecmascript|babel)"
_URL = r"/|[\w+.-]+:|.*\{"

_Attributes = dict[str, re.Match[str]]


class Component(NamedTuple):
    code: str  # the scripts alone, at the same lines and offsets
    read_as: str  # a suffix
    is_typescript: bool
    imports: list[Written]  # those outside the scripts
    fault: ParseFault | None
    comments: list[Span]  # those of the markup


def read_component(text: str, suffix: str) -> Component:
    if suffix == ".vue" and re.search(_OTHER_BLOCK, text):
        from archline.checker.languages.typescript.reading.custom_blocks import (
            without_custom_blocks,
        )

        text = without_custom_blocks(text)
    scripts = []
    markup = []
    sources = []
    comments = []
    languages = set()
    position = 0
    fault = None
    front_matter = re.match(_FRONT_MATTER, text)
    if front_matter and suffix == ".astro":
        scripts.append(Span(*front_matter.span("code")))
        languages.add("ts")
        position = front_matter.end()

    while True:
        tag = re.compile(_BLOCK_OR_COMMENT).search(text, position)
        if tag is None:
            break
        markup.append(Span(position, tag.start()))
        if tag["tag"] is None:
            comments.append(Span(*tag.span()))
        if tag["unclosed"] is not None:
            line = text.count("\n", 0, tag.start()) + 1
            fault = ParseFault(line, "a syntax error: a comment is never closed")
        content = _content_of(text, tag)
        position = content.end
        attributes = _attributes_of(text, tag)
        if tag["tag"] == "template":
            markup.append(Span(*tag.span()))
        if _is_imported(attributes, suffix):
            sources.append((tag.start(), attributes["src"]))
        if tag["tag"] == "script" and re.fullmatch(_TYPE_OF_CODE, _value(attributes, "type")):
            languages.add(_value(attributes, "lang"))
            if content.end > content.start:
                scripts.append(content)
    markup.append(Span(position, len(text)))

    return Component(
        code=_only(scripts, text),
        read_as=_suffix_for(languages),
        is_typescript=bool(languages & {"ts", "tsx", "typescript"}),
        imports=[*_source_imports(text, sources), *_markup_imports(text, markup, suffix)],
        fault=fault,
        comments=comments,
    )


def _suffix_for(languages: set[str]) -> str:
    if languages & {"jsx", "tsx"}:
        return ".tsx"
    if "ts" in languages:
        return ".ts"
    return ".vue"  # which may have types or JSX without saying so


def _content_of(text: str, tag: re.Match[str]) -> Span:
    """What a script or a style holds. Any other tag is followed by more markup."""
    if tag["tag"] not in ("script", "style") or tag[0].endswith("/>"):
        return Span(tag.end(), tag.end())
    before = text[max(0, tag.start() - 80) : tag.start()].rstrip(" \t")
    if tag["tag"] == "style" and before and not before.endswith(("\n", ">", "}")):
        return Span(tag.end(), tag.end())  # it is a word in a string, and must hide no script
    end = text.find(f"</{tag['tag']}", tag.end())
    if end == -1:
        end = len(text)
    return Span(tag.end(), end)


def _attributes_of(text: str, tag: re.Match[str]) -> _Attributes:
    if not tag["attributes"]:
        return {}
    attributes = re.compile(_ATTRIBUTE).finditer(text, *tag.span("attributes"))
    return {attribute["name"]: attribute for attribute in attributes}


def _value(attributes: _Attributes, name: str) -> str:
    if name not in attributes:
        return ""
    return attributes[name]["value"] or ""


def _is_imported(attributes: _Attributes, suffix: str) -> bool:
    """Whether a tag has a `src` that the build follows, rather than the browser."""
    source = _value(attributes, "src")
    if not source or re.match(_URL, source) or "is:inline" in attributes:
        return False
    return suffix != ".svelte" or source.startswith(".")


def _source_imports(text: str, sources: list[tuple[int, re.Match[str]]]) -> Iterator[Written]:
    line = 1
    counted = 0
    for start, source in sources:
        line += text.count("\n", counted, start)
        counted = start
        yield WrittenImport(line, source["value"], Span(*source.span("value")), "import")


def _markup_imports(text: str, markup: list[Span], suffix: str) -> list[Written]:
    for start, end in markup:
        if text.find("import", start, end) != -1 or text.find("require(", start, end) != -1:
            from archline.checker.languages.typescript.reading.markup import expression_imports

            return expression_imports(text, markup, suffix)
    return []


def _only(scripts: list[Span], text: str) -> str:
    pieces = []
    done = 0
    for script in scripts:
        pieces.append(_blanked(text[done : script.start]))
        # The semicolon takes the place of the next character, and keeps two scripts apart.
        pieces.append(text[script.start : script.end] + ";")
        done = script.end + 1
    return "".join(pieces)


def _blanked(markup: str) -> str:
    """White space of the same length, with as many line ends."""
    line_ends = "\n" * markup.count("\n")
    return line_ends.rjust(len(markup))

"""The scripts inside Vue, Svelte and Astro components."""

import re

COMPONENT_SUFFIXES = (".vue", ".svelte", ".astro")

# Most repositories have no component, so `re` compiles these at their first use.
_SCRIPT_OR_COMMENT = r"""(?aisx)
      <!-- .*? (?: --> | \Z )
    | <script (?=[\s>]) (?P<attributes> (?: [^<>"'] | "[^"]{0,999}" | '[^']{0,999}' )* ) >
        (?: (?<=/>) | (?P<code> .*? ) (?: </script | \Z ) )
"""
_FRONT_MATTER = r"(?ams)\s*---(?P<code>.*?)(?:^---|\Z)"
_JSX_LANGUAGE = r"lang=.[jt]sx"


def scripts_in(text: str, suffix: str) -> tuple[str, str]:
    """A component's code alone, at the same lines and offsets, and the suffix to read it as."""
    blocks = []
    markup_start = 0
    if suffix == ".astro":
        front_matter = re.match(_FRONT_MATTER, text)
        if front_matter:
            blocks.append(front_matter)
            markup_start = front_matter.end()
    read_as = ".ts"
    for tag in re.compile(_SCRIPT_OR_COMMENT).finditer(text, markup_start):
        if tag["code"] and "json" not in tag["attributes"]:
            blocks.append(tag)
            if re.search(_JSX_LANGUAGE, tag["attributes"]):
                read_as = ".tsx"

    pieces = []
    done = 0
    for block in blocks:
        pieces.append(_blanked(text[done : block.start("code")]))
        # The semicolon takes the place of the next character, and keeps two scripts apart.
        pieces.append(block["code"] + ";")
        done = block.end("code") + 1
    return "".join(pieces), read_as


def _blanked(markup: str) -> str:
    """White space of the same length, with as many line ends."""
    line_ends = "\n" * markup.count("\n")
    return line_ends.rjust(len(markup))

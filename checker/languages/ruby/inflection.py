"""Turning the names of constants into those of files and tables, and back."""

import re

_IRREGULAR = {
    "children": "child",
    "men": "man",
    "mice": "mouse",
    "oxen": "ox",
    "people": "person",
    "quizzes": "quiz",
}
# The ends of plurals, each with that of a singular which it may come from.
_ENDINGS = (
    ("s", ""),
    ("ies", "y"),
    ("es", ""),
    ("ves", "f"),
    ("ves", "fe"),
    ("ices", "ex"),
    ("ices", "ix"),
    ("es", "is"),
    ("a", "um"),
    ("i", "us"),
)


def squashed(name: str) -> str:
    """What `HTMLParser`, `HtmlParser` and `html_parser` share, so that no acronym matters."""
    return name.lower().replace("_", "").replace("-", "")


def underscored(constant: str) -> str:
    """`active_record/base` for `ActiveRecord::Base`."""
    words = re.sub(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", constant)
    return words.replace("::", "/").lower()


def singulars_of(plural: str, irregular: dict[str, str]) -> list[str]:
    """The words that it may be the plural of, the likeliest first. The models show which it is."""
    singulars = []
    for ending, singular in [*irregular.items(), *_IRREGULAR.items(), *_ENDINGS]:
        if plural.endswith(ending):
            singulars.append(plural.removesuffix(ending) + singular)
    return [*singulars, plural]

"""What the resolver must know of an import besides its name."""

from typing import Literal

from archline.checker.languages.api import WrittenImport

Form = Literal[
    "import",
    "require",
    "reference",  # a path from the importer's folder, with or without `./`
    "url",  # the same, but it may well name a folder, or a file that is yet to be written
    "elsewhere",  # given to a `require` that starts from some other folder than the importer's
]

# An import of many files has a list, which starts with one of these.
GLOB = "glob"  # then the folder that patterns start from, and the patterns to leave out
CONTEXT = "context"  # then a glob for the files, and a regular expression as it is written

Detail = Form | list[str]
Written = WrittenImport[Detail]

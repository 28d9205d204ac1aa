"""What each language gives the common suite, from `checker/languages/samples/NAME.py`."""

from dataclasses import dataclass, field

IMPORT = "@IMPORT@"
BODY = "@BODY@"


@dataclass
class Sample:
    files: dict  # the rest of a small project
    importer: str  # the path of the file that the tests write
    statement: str  # one line that links to `target`, and to nothing else
    target: str
    comment: str  # what opens a comment that runs to the end of its line
    hiding: list  # comments and strings of each kind, with IMPORT inside them
    traps: list  # sound code that may throw a lexer off, such as a quote as a character
    broken: list  # bodies with damage that may hide an import
    missing: str  # a statement that should lead into the project, and leads nowhere
    standard: str  # a statement that uses the standard library
    outside: str  # a statement that uses another's package
    comment_end: str = ""  # what closes it, in a language that has no such comment
    frame: str = BODY  # the importer's text around what the tests put in it
    # Where the language lets no import follow a declaration, these stand after it.
    imports_come_first: bool = False
    refuses_other_encodings: bool = False  # than UTF-8, so that archline reports them
    reads_through_conflicts: bool = False  # the imports of both sides are judged
    lacks: list = field(default_factory=list)  # "standard" or "outside", if nothing can spell one

    def commented(self, words):
        return f"{self.comment} {words} {self.comment_end}".rstrip()

    def project(self, *lines):
        text = self.frame.replace(BODY, "\n".join(lines)) + "\n"
        return self.files | {self.importer: text}

    def line_of(self, *lines_before):
        """The line of what follows those lines."""
        before = self.frame.partition(BODY)[0] + "".join(f"{line}\n" for line in lines_before)
        return before.count("\n") + 1

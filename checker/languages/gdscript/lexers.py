"""The comments and strings of GDScript, and of the text in which Godot saves all else."""

from archline.checker.languages.support.lexing import Lexer, LineComment, Quoted

# Any string may span lines, and a raw one ends where any other would.
SCRIPT_LEXER = Lexer(
    [
        LineComment("#"),
        Quoted('"""', '"""', spans_lines=True),
        Quoted("'''", "'''", spans_lines=True),
        Quoted('"', '"', spans_lines=True),
        Quoted("'", "'", spans_lines=True),
    ]
)

# For scenes, resources, `project.godot` and other settings.
SAVED_LEXER = Lexer([LineComment(";"), Quoted('"', '"', spans_lines=True)])

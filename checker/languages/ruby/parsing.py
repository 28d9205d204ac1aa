"""What a Ruby file, or an ERB template, holds."""

import re
from itertools import islice

from archline.canonical.base.errors import InvalidInput
from archline.checker.languages.api import ParseFault
from archline.checker.languages.ruby.erb import as_ruby
from archline.checker.languages.ruby.forms import Parsed
from archline.checker.languages.ruby.mending import without_inner_heredocs
from archline.checker.languages.support.lines import Lines
from archline.checker.languages.support.syntax_damage import damage_in
from archline.checker.languages.support.syntax_trees import SyntaxTree

GRAMMAR = "tree_sitter_ruby"

# An error with one of these may put names in the wrong scope, or take code for a string.
_STRUCTURAL = frozenset("""class module def do end " ' ` / %w( %i( :" #{ heredoc_end""".split())
_MOST_TAGS = 20


def parse(text: str, suffix: str) -> Parsed:
    from archline.checker.languages.ruby.reader import Reader  # the cache needs none

    if suffix != ".erb" and "\n" not in text and "\r" in text.rstrip():
        raise InvalidInput("its lines end in CR alone, which Ruby takes for a space", 1)
    code = as_ruby(text) if suffix == ".erb" else text
    tree = tree_of(code)
    if tree.root.has_error and suffix != ".erb" and _is_generator_template(tree, text):
        return Parsed()
    reader = Reader(tree, text)
    reader.read()
    fault = damage_in(tree, _STRUCTURAL) or _unclosed_text(tree)
    if fault and suffix == ".erb":
        fault = fault._replace(line=Lines(text).line_at(Lines(code).start_of(fault.line)))
    return Parsed(reader.collected.imports(), reader.declarations, fault)


def tree_of(code: str) -> SyntaxTree:
    tree = SyntaxTree(code, GRAMMAR)
    if tree.root.has_error or _unclosed_text(tree):
        return SyntaxTree(without_inner_heredocs(code), GRAMMAR)
    return tree


def _is_generator_template(tree: SyntaxTree, text: str) -> bool:
    """Rails' generators keep ERB in files named `.rb`. It is no Ruby until they have filled it."""
    if "%>" not in text:
        return False
    for tag in islice(re.finditer(b"<%", tree.data), _MOST_TAGS):
        node = tree.root.descendant_for_byte_range(tag.start(), tag.start() + 1)
        if node and node.type not in ("string_content", "heredoc_content", "comment"):
            return True
    return False


def _unclosed_text(tree: SyntaxTree) -> ParseFault | None:
    """The grammar lets a heredoc or a `=begin` run to the end of the file."""
    end = len(tree.data.rstrip())
    last = tree.root.descendant_for_byte_range(max(end - 1, 0), end)
    if last is None:
        return None
    line = last.start_point[0] + 1
    if last.type == "heredoc_content":
        return ParseFault(line, "a heredoc is never closed")
    is_block_comment = last.type == "comment" and tree.data.startswith(b"=", last.start_byte)
    if is_block_comment and tree.data.find(b"\n=end", last.start_byte) == -1:
        return ParseFault(line, "a comment is never closed")
    return None

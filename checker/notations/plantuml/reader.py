"""Reading PlantUML.

Text passes through `blocks` (`@start` … `@end`, and comments), `preprocessing` (includes, loops and
macros) and `statements`, which tries each line against `arrows`, `decoration`, `libraries` and
`declarations`. `builder` turns the statements into nodes and edges, and `families` says whether the
whole shows structure at all.
"""

import re

from archline.checker.files.tree import Tree
from archline.checker.notations.plantuml.arguments import unquoted
from archline.checker.notations.plantuml.blocks import DiagramBlock, split_blocks
from archline.checker.notations.plantuml.families import other_language
from archline.checker.notations.plantuml.libraries.calls import parse_call
from archline.checker.notations.plantuml.libraries.known import Libraries
from archline.checker.notations.plantuml.preprocessing.budget import ExpansionBudget
from archline.checker.notations.plantuml.preprocessing.preprocessor import Preprocessor
from archline.checker.notations.plantuml.statements import StatementParser
from archline.checker.notations.registry import Reader
from archline.checker.notations.text.reader import TextReader
from archline.checker.notations.text.sketch import Line, Sketch

_DEFINITION = re.compile(
    r"""
    sprite \s | ! \s*+ (?: define \s++ \w++ \( | definelong | unquoted | procedure | function )
    """,
    re.IGNORECASE | re.VERBOSE,
)


def sketches(lines: list[Line], tree: Tree) -> list[Sketch]:
    """One sketch for each `@start` … `@end` block."""
    budget = ExpansionBudget(lines)
    return [_sketch_of(block, tree, budget) for block in split_blocks(lines)]


def _sketch_of(block: DiagramBlock, tree: Tree, budget: ExpansionBudget) -> Sketch:
    sketch = Sketch(block.place)
    sketch.comments = block.comments
    if block.kind == "uml":
        _read_uml(block, sketch, Preprocessor(sketch, tree, budget))
    else:
        sketch.other_family = f"a diagram of the kind @start{block.kind}"
    sketch.errors += block.errors
    return sketch


def _read_uml(block: DiagramBlock, sketch: Sketch, preprocessor: Preprocessor) -> None:
    lines = preprocessor.run(block.lines)
    if lines:
        sketch.other_family = other_language(lines[0].text)
        if sketch.other_family:
            return
    libraries = Libraries(preprocessor.libraries)
    StatementParser(sketch, lines, libraries).read(block.has_end_line)
    _drop_repeated_faults(sketch)
    if block.place.file.lower().endswith(".iuml"):
        # It is made to be included, perhaps by a page, which may declare any of its names.
        sketch.conventions.implied_ids.update(sketch.nodes)
    if libraries.has_unknown:
        _trust_names_in_unknown_calls(sketch)
    if sketch.other_family or sketch.nodes or sketch.errors:
        return
    if not sketch.ignored or _is_library(block, libraries):
        sketch.other_family = "a file of styles or macros"


def _drop_repeated_faults(sketch: Sketch) -> None:
    """Keep one of each, since a loop or a macro may read a line many times."""
    sketch.ignored = list(dict.fromkeys(sketch.ignored))
    errors = {(found.place, found.error.cause): found for found in sketch.errors}
    sketch.errors = list(errors.values())


def _trust_names_in_unknown_calls(sketch: Sketch) -> None:
    """Take the end of an arrow as declared if it is given to a macro that is not known.

    That macro may well declare it, so nothing shows it to be a slip. No node is added.
    """
    for line in sketch.ignored:
        call = parse_call(line.text)
        if call is None:
            continue
        for argument in call.arguments:
            name = unquoted(argument)
            if name in sketch.nodes:
                sketch.declare(name, line.place)


def _is_library(block: DiagramBlock, libraries: Libraries) -> bool:
    """Whether a block that draws nothing is there to define macros or sprites.

    Its other lines then call what the library's other files define, and are no cause for a warning.
    """
    if libraries.has_unknown and block.has_end_line:
        return False  # it may be a diagram that is all drawn with unknown macros
    return any(_DEFINITION.match(line.text) for line in block.lines)


READER: Reader = TextReader(sketches)

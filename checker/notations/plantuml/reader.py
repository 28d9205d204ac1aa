"""Reading PlantUML.

Text passes through `blocks` (`@start` … `@end`, and comments), `preprocessor` (includes and macros)
and `statements`, which tries each line against `arrows`, `decoration`, `c4` and `declarations`.
`builder` turns the statements into nodes and edges, and `families` says whether the whole shows
structure at all.
"""

from archline.checker.files.tree import Tree
from archline.checker.notations.plantuml.blocks import DiagramBlock, split_blocks
from archline.checker.notations.plantuml.preprocessing.budget import ExpansionBudget
from archline.checker.notations.plantuml.preprocessing.preprocessor import Preprocessor
from archline.checker.notations.plantuml.statements import StatementParser
from archline.checker.notations.registry import Reader
from archline.checker.notations.text.reader import TextReader
from archline.checker.notations.text.sketch import Line, Sketch


def sketches(lines: list[Line], tree: Tree) -> list[Sketch]:
    """One sketch for each `@start` … `@end` block."""
    budget = ExpansionBudget(lines)
    return [_sketch_of(block, tree, budget) for block in split_blocks(lines)]


def _sketch_of(block: DiagramBlock, tree: Tree, budget: ExpansionBudget) -> Sketch:
    sketch = Sketch(block.place)
    sketch.comments = block.comments
    if block.kind == "uml":
        preprocessor = Preprocessor(sketch, tree, budget)
        lines = preprocessor.run(block.lines)
        StatementParser(sketch, lines, preprocessor.libraries).read()
    else:
        sketch.other_family = f"an @start{block.kind} diagram"
    sketch.errors += block.errors
    return sketch


READER: Reader = TextReader(sketches)

"""The PlantUML reader.

Text passes through `source` (blocks and comments), `preprocessor` (includes and macros) and
`reader`, which tries each statement against `arrows`, `declarations`, `c4` and `decoration`.
`drawing` turns the statements into nodes and edges, and `families` says whether the whole shows
structure at all.
"""

from archline.checker.files.tree import Tree
from archline.checker.notations.plantuml.blocks import split_blocks
from archline.checker.notations.plantuml.macros import Budget
from archline.checker.notations.plantuml.preprocessor import Preprocessor
from archline.checker.notations.plantuml.statements import StatementParser
from archline.checker.notations.registry import Reader
from archline.checker.notations.text.reader import TextReader
from archline.checker.notations.text.sketch import Line, Sketch


def sketches(lines: list[Line], tree: Tree) -> list[Sketch]:
    """One sketch for each `@start` … `@end` block."""
    budget = Budget()
    budget.allow(lines)
    result = []
    for block in split_blocks(lines):
        sketch = Sketch(block.place)
        sketch.comments = block.comments
        if block.kind == "uml":
            preprocessor = Preprocessor(sketch, tree, budget)
            StatementParser(sketch, preprocessor.run(block.lines), preprocessor.libraries).read()
        else:
            sketch.other_family = f"an @start{block.kind} diagram"
        for place, cause in block.faults:
            sketch.fail(place, cause)
        result.append(sketch)
    return result


READER: Reader = TextReader(sketches)

"""The first word of a diagram, which names its type."""

import re

from archline.checker.notations.mermaid.cursor import SPACE, CannotContinue, Cursor

_DIRECTION = r"(?:(?:TB|TD|BT|BR|RL|LR|v)\b|[<>^])"
FLOWCHART = re.compile(rf"(?:flowchart(?:-elk)?|graph)\b(?:{SPACE}*{_DIRECTION})?", re.IGNORECASE)
CLASS_DIAGRAM = re.compile(r"classDiagram(?:-v2)?\b", re.IGNORECASE)
C4 = re.compile(r"C4(?:Context|Container|Component|Deployment)\b", re.IGNORECASE)
C4_DYNAMIC = re.compile(r"C4Dynamic\b", re.IGNORECASE)
ARCHITECTURE = re.compile(r"architecture(?:-beta)?\b", re.IGNORECASE)

_FIRST_WORD = re.compile(r"[A-Za-z0-9]+")  # without a suffix such as `-beta` or `-v2`
_FAMILIES = {
    "block": "a block diagram",
    "cynefin": "a Cynefin diagram",
    "erdiagram": "an entity-relationship diagram",
    "eventmodeling": "an event model",
    "gantt": "a Gantt chart",
    "gitgraph": "a git graph",
    "info": "a version notice",
    "ishikawa": "an Ishikawa diagram",
    "journey": "a user journey",
    "kanban": "a kanban board",
    "mindmap": "a mind map",
    "packet": "a packet diagram",
    "pie": "a pie chart",
    "quadrantchart": "a quadrant chart",
    "radar": "a radar chart",
    "railroad": "a railroad diagram",
    "requirement": "a requirement diagram",
    "requirementdiagram": "a requirement diagram",
    "sankey": "a Sankey diagram",
    "sequencediagram": "a sequence diagram",
    "statediagram": "a state diagram",
    "swimlane": "a swimlane diagram",
    "timeline": "a timeline",
    "treemap": "a treemap",
    "treeview": "a tree view",
    "venn": "a Venn diagram",
    "wardley": "a Wardley map",
    "xychart": "an XY chart",
    "zenuml": "a sequence diagram",
}


def read_other_family(cursor: Cursor) -> str:
    """What a diagram that shows no structure is, in words."""
    if cursor.is_at("```") or cursor.is_at("~~~"):
        cause = "a Markdown fence; keep only the text that is inside it"
        raise CannotContinue(cursor.place(), cause)
    word = cursor.take(_FIRST_WORD)
    if word and word[0].lower() in _FAMILIES:
        return _FAMILIES[word[0].lower()]
    cause = "a Mermaid diagram starts with its type, such as flowchart or classDiagram"
    raise CannotContinue(cursor.place(), cause)

"""The macros of Archimate-PlantUML. It shares `Boundary`, `Rel_` and `Lay_…` with C4."""

import re

from archline.checker.notations.plantuml.decoration import Decoration
from archline.checker.notations.plantuml.libraries.calls import (
    MacroCall,
    Meaning,
    element,
    relation,
)

# `Business_Actor` and so on.
_ELEMENTS_BY_LAYER = {
    "Strategy": "Capability CourseOfAction Resource ValueStream",
    "Business": """
        Actor Collaboration Contract Event Function Interaction Interface Location Object Process
        Product Representation Role Service
    """,
    "Application": """
        Collaboration Component DataObject Event Function Interaction Interface Process Service
    """,
    "Technology": """
        Artifact Collaboration CommunicationNetwork Device Event Function Interaction Interface Node
        Path Process Service SystemSoftware
    """,
    "Physical": "DistributionNetwork Equipment Facility Material",
    "Motivation": """
        Assessment Constraint Driver Goal Meaning Outcome Principle Requirement Stakeholder Value
    """,
    "Implementation": "Deliverable Event Gap Plateau WorkPackage",
    "Other": "Grouping Location",
    "Junction": "And Or",
}
_GROUPS = ("Group", "Grouping")

# The line that the library draws from a relation's first argument to its second.
_LINES_BY_RELATION = {
    "Access": "~~",
    "Access_r": "<-~",
    "Access_rw": "<~~>",
    "Access_w": "~->",
    "Aggregation": "o--",
    "Assignment": "@-->>",
    "Association": "--",
    "Association_dir": "--\\\\",
    "Composition": "*--",
    "Flow": "..>>",
    "Influence": "..>",
    "Realization": "~~|>",
    "Serving": "-->",
    "Specialization": "--|>",
    "Triggering": "-->>",
}
_RELATION_MACRO = re.compile(r"Rel_(?P<relation>\w+?)(?:_(?:Up|Down|Left|Right))?")
_COLOUR_VARIABLE = re.compile(r"\$ARCH_[A-Z_]*COLOR\b")


def meaning_of(call: MacroCall, is_included: bool) -> Meaning | None:
    """What the call stands for, if it is ArchiMate's.

    Most names are its own, wherever they come from. `Group` could be any library's.
    """
    found = _RELATION_MACRO.fullmatch(call.macro)
    if found and found["relation"] in _LINES_BY_RELATION:
        left, right, label = call.take("$From", "$To", "$label")
        return relation(left, _LINES_BY_RELATION[found["relation"]], right, label)
    layer, _, name = call.macro.partition("_")
    is_element = name in _ELEMENTS_BY_LAYER.get(layer, "").split()
    if is_element or (is_included and call.macro in _GROUPS):
        alias, label = call.take("$alias", "$label")
        return element(call, call.macro, alias, label)
    if call.macro in ("ArchimateVersion", "ArchimateVersionDetails"):
        return Decoration()
    return None


def with_colours_filled_in(text: str) -> str:
    """The line with some colour for each of the library's variables that holds one."""
    return _COLOUR_VARIABLE.sub("#white", text)

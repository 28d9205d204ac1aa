"""What a text diagram's notation says about it, beyond its nodes and edges."""


class Conventions:
    """A reader fills this in. It matters only if the diagram turns out to be an illustration."""

    def __init__(self) -> None:
        self.is_class_diagram = False  # object and entity diagrams count as such
        self.implied_ids: set[str] = set()  # names that an arrow is enough to declare
        self.inheritance: set[int] = set()  # edges, by number
        self.interactions: set[int] = set()  # edges that are no dependency, such as two-headed ones
        self.unread_text = ""  # the lines that were not understood, which may declare names

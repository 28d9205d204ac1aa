"""The graph document as data: what it must hold, edits to it, and how two of them differ."""

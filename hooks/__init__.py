"""Everything that knows about git: trees, changes, and what a change affects."""

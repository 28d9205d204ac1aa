"""Pictures of diagrams: where the boxes go, which arrows are drawn, and the SVG."""

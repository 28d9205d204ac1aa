"""Drawing a diagram, laying it out, and writing it in another notation."""

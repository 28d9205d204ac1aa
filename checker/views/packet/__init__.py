"""The packet that a model or a person reviews a change from, and the checks on their answer."""

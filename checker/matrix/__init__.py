"""The dependency matrix, and the interface that each kind of rule in it has."""

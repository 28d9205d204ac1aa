"""PlantUML: its structure diagrams are read, and a component diagram is written."""

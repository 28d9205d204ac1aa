"""Mermaid: its diagrams of structure are read, and a flowchart is written."""

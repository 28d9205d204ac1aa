"""Mermaid: its class diagrams and flowcharts are read, and a flowchart is written."""

"""A run: its stages in order, and the report that it gives."""

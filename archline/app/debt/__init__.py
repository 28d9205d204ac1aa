"""Recording debt, and telling how the project and a change stand."""

"""Reading and writing one graph file alongside other writers."""

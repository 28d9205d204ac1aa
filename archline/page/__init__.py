"""The editor page: its ES modules and styles, and the one-file form of it."""

"""One module a command. Each has a `command`, which returns its exit code."""

"""One module for each command. It parses, calls `archline.app`, prints, and gives the exit code."""

# Every command, under its heading in `--help`.
GROUPS = {
    "Everyday commands": ("init", "check", "sync", "fmt", "explain"),
    "Pictures": ("serve", "render", "tidy", "convert"),
    "Debt and review": ("baseline", "status", "next", "impact", "review"),
    "Code": ("scan", "move"),
    "Editing a graph beside other writers": ("node", "edge", "get", "put", "rev"),
    "Merges and stale saves": ("diff", "merge", "recover", "accept"),
    "Hooks, agents and other programs": ("install", "hook", "skill", "verify"),
}
# The others soon end, and so run without Python's cycle collector.
LONG_RUNNING = ("serve",)

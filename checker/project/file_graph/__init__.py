"""The project's graph of files and packages, which the rules about code are judged on."""

"""What selectors and constraints need to work on files and packages, rather than on nodes."""

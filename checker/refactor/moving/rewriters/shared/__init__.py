"""What the rewriters of several languages have in common."""

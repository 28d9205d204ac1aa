"""Running git, and asking it what has changed."""

"""What languages share whose imports are calls, with names or paths that code computes."""

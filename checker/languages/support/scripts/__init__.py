"""What the shells share: paths that a script computes, and the files that they lead to."""

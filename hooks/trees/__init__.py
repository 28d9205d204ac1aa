"""The working tree, the index and a commit, each as a tree of files."""

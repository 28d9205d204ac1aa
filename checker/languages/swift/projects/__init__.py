"""The modules of a repository, from its packages and Xcode projects, or else from its folders."""

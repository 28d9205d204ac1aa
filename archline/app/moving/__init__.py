"""Moving code and renaming nodes: changes to many files, written all or nothing."""

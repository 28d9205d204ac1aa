"""Setting a repository up to run archline."""

"""Which linters and type checkers a repository configures, and where it runs them."""

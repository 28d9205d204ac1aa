"""The rules. Each module holds its codes, with their documentation, and the check for them."""

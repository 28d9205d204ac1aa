"""Drawing a diagram from the code, and bringing one up to date."""

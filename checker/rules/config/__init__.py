"""Rules about the config itself."""

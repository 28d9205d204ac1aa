"""Rules about the change that is being committed."""

"""Looking through git's history and the store's journal for stale saves."""

"""Telling an old copy, saved over newer work, from an ordinary edit."""

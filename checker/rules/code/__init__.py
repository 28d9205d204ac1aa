"""Rules that hold the code's imports to a diagram."""

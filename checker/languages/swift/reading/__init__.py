"""What one Swift file declares and uses, from its text alone."""

"""What the text notations share."""

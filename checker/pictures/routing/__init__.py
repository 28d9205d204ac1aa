"""Leading arrows round boxes, in whole numbers."""

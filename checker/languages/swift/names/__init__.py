"""Finding the declaration that a name in a Swift file stands for."""

"""The lines that start with `!`. `preprocessor` carries them out, with the help of the rest."""

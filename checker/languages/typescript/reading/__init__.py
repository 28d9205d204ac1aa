"""Finding the imports in the text of one file. The modules above say where they lead."""

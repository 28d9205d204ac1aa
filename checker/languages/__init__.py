"""Finding the imports in source files, with no toolchain and without running anything."""

"""The files that are judged, as read-only trees, and paths and globs within them."""

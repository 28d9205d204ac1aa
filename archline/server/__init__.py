"""The store and the editor page over HTTP."""

"""Moving code: the edits that keep every import true, and the proof that they do."""

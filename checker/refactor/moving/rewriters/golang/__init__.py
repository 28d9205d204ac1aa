"""The parts of the rewriter for Go."""

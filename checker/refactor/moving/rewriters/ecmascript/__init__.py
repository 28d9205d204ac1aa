"""The parts of the rewriter for TypeScript and JavaScript."""

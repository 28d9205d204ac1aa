"""What archline does: one module for each use case, which every front end only adapts.

An operation is a function that takes a `Session` and returns a typed result. It prints nothing, and
reads neither the working directory nor the environment of the process.
"""

"""Findings that come from outside archline: from other tools, and from a reviewer."""

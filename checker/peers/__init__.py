"""Translating the configs of other linters into a matrix. None of their code is ever run."""

"""Laying a figure out from nothing, in rows, one container at a time."""

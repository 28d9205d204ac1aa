"""Painting a picture as SVG."""

"""The notations that diagrams are written in, each with its reader and its writer."""

"""A first diagram, drawn from the code.

`code` picks the files to draw, less the `extras`. `opening` divides them into `parts`, and
`document` makes nodes and edges of those.
"""

"""Pages of documentation, which hold diagrams of other notations in blocks.

`reader` passes over a page that cannot hold one. Otherwise the module that is named after the
page's notation finds its `blocks`, and `diagrams` says which of those are judged. HTML may stand
in any page, so the others use `html`.
"""

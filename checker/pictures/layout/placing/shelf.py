"""Spots for boxes one after another, as words fill a page."""

from archline.checker.pictures.geometry import Box, rounded_up


class Shelf:
    """It starts at the top left of `area` and keeps to its width. It does not end at its bottom."""

    def __init__(self, area: Box, gap: int) -> None:
        self._left = rounded_up(area.x)
        self._right = area.right
        self._gap = gap
        self._x = self._left
        self._y = rounded_up(area.y)
        self._next_y = self._y

    def next_spot(self, box: Box) -> Box:
        if self._x + box.w > self._right:
            self._x = self._left
            self._y = self._next_y
        spot = Box(self._x, self._y, box.w, box.h)
        self._x = rounded_up(spot.right) + self._gap
        self._next_y = max(self._next_y, rounded_up(spot.bottom) + self._gap)
        return spot

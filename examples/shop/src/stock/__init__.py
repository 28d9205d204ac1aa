"""What is on the shelves."""

_shelves = {"kettle": 12, "teapot": 3}


def reserve(item: str, count: int) -> bool:
    if not 0 < count <= _shelves.get(item, 0):
        return False
    _shelves[item] -= count
    return True

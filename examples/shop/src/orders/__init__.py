"""Orders: the one place where goods and money change hands."""

import payments
import stock

PRICES_IN_CENTS = {"kettle": 3900, "teapot": 2400}


class Refused(Exception):
    pass


def place_order(item: str, count: int, card: str) -> str:
    if not stock.reserve(item, count):
        raise Refused(f"cannot supply {count} of {item}")
    return payments.charge(card, PRICES_IN_CENTS[item] * count)

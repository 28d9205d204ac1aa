"""The storefront: turns a customer's request into an order."""

from orders import Refused, place_order


def checkout(form: dict[str, str]) -> tuple[int, str]:
    try:
        receipt = place_order(form["item"], int(form["count"]), form["card"])
    except Refused as reason:
        return 409, str(reason)
    return 201, receipt

"""The record of what each card was charged."""

_charges: list[tuple[str, int]] = []


def charge(card: str, cents: int) -> str:
    _charges.append((card, cents))
    return f"receipt-{len(_charges)}"

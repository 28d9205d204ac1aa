"""The day on which records are dated, and on which their marks expire."""

import datetime


def today() -> str:
    return datetime.date.today().isoformat()

import re

import pytest


@pytest.fixture
def files_of():
    """A function that gives the files of a code's example, by their paths."""

    def split(example):
        _, *parts = re.split(r"^# (\S+)\n", example, flags=re.MULTILINE)
        return dict(zip(parts[::2], parts[1::2], strict=True))

    return split

"""The revision of a file's content."""

import xxhash


def rev_of(data: bytes | memoryview) -> str:
    """The XXH3-64 of the bytes on disk, as 16 lower-case hex digits."""
    return xxhash.xxh3_64_hexdigest(data)

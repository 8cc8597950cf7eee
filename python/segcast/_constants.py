"""The header's constants."""

import enum
from typing import Final

NONE: Final = 0xFFFFFFFF
"""No segment or target. As an id, it matches nothing."""
INVALID: Final = 0xFFFFFFFE
"""The segment reported for a bad ray or point, with ``on_bad="mark"``."""
ALL_LAYERS: Final = 0xFFFFFFFF
"""The default layers and mask."""
UNLIMITED: Final = 0xFFFFFFFF
"""Bounces or pierces left that never run out."""
FIRST_CHUNK_SEGMENT: Final = 0x40000000
"""Segments in chunks are numbered from here up."""
MAX_COORDINATE: Final = 2.0**40
"""The largest size of a coordinate or a radius, once the origin is subtracted."""

MAX_BATCH: Final = 2_000_000_000
MAX_LEGS: Final = 256


class BulletFlag(enum.IntFlag):
    """Bits of `Flight.flags`."""

    STOPPED = 1
    CAPPED = 2
    IN_CONTACT = 4
    INVALID = 8
    CRUSHED = 16


class Status:
    """The statuses that the package treats apart."""

    BAD_TARGET: Final = 3
    NO_ROOM: Final = -1
    NO_MEMORY: Final = -2
    BAD_SEGMENT: Final = -3
    BAD_POINT: Final = -4
    BAD_INDEX: Final = -5

"""The header's flags, as a type."""

import enum

from . import _header


class BulletFlag(enum.IntFlag):
    """Bits of `Flight.flags`."""

    STOPPED = _header.BULLET_STOPPED
    CAPPED = _header.BULLET_CAPPED
    IN_CONTACT = _header.BULLET_IN_CONTACT
    INVALID = _header.BULLET_INVALID
    CRUSHED = _header.BULLET_CRUSHED

"""Puts longitudes and latitudes on a plane, with pyproj."""

from __future__ import annotations

from typing import Any

import numpy as np

from .._columns import Array, as_numbers
from .._errors import need

LONGITUDES = "OGC:CRS84"
_EARTH_RADIUS = 6371e3
_LARGEST_RADIUS = 100e3  # of a map on its own plane, which then stretches it by 0.013% at most


def crs_of(value: Any) -> Any:
    pyproj = need("pyproj", "shapely")
    try:
        return pyproj.CRS.from_user_input(value)
    except pyproj.exceptions.CRSError:
        raise ValueError(f"{value!r} is no coordinate system that pyproj knows") from None


def could_be_degrees(points: Array) -> bool:
    return bool(((points >= (-180, -90)) & (points <= (360, 90))).all())


def look_like_degrees(points: Array) -> bool:
    """As a town's do: under one unit across, and far out for that."""
    if len(points) == 0 or not could_be_degrees(points):
        return False
    extent = np.ptp(points, axis=0).max()
    return bool(0 < extent < min(1, np.abs(points).max() / 20))


def coordinates_of(points: Any) -> tuple[Array, Any]:
    """Of an array of longitudes and latitudes, or of a GeoPandas table of points."""
    if not hasattr(points, "geometry"):
        array = as_numbers(points, "points")
        if array.shape[-1:] not in ((2,), (3,)):
            raise ValueError(
                f"points must have shape (n, 2) or (n, 3), but has shape {array.shape}"
            )
        return array, LONGITUDES
    series = points.geometry
    axes = [series.x, series.y, series.z] if series.has_z.any() else [series.x, series.y]
    return np.stack(axes, 1), series.crs or LONGITUDES


def transform(points: Array, source: Any, target: Any) -> Array:
    pyproj = need("pyproj", "shapely")
    rows = points.astype(float).reshape(-1, points.shape[-1])
    transformer = pyproj.Transformer.from_crs(crs_of(source), crs_of(target), always_xy=True)
    x, y = transformer.transform(rows[:, 0], rows[:, 1])
    if len(bad := np.flatnonzero(~(np.isfinite(x) & np.isfinite(y)))) > 0:
        raise ValueError(
            f"the point {rows[bad[0], :2].tolist()} cannot be projected; x is the longitude"
        )
    rows[:, 0], rows[:, 1] = x, y
    return rows.reshape(points.shape)


def refuse_stretching(points: Array, plane: Any) -> None:
    """Refuses a plane whose lengths are over 1% off at these points, as Web Mercator's are."""
    if not plane.is_projected:
        return
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    ends = transform(middle + np.array([(0, 0), (1, 0), (0, 0), (0, 1)]), plane, LONGITUDES)
    lengths = np.array(crs_of(LONGITUDES).get_geod().line_lengths(*ends.T))[::2]
    stretch = np.abs(plane.axis_info[0].unit_conversion_factor / lengths - 1).max()
    if stretch > 0.01:
        raise ValueError(
            f"{plane.name} changes lengths there by {stretch:.0%}. Name a true plane with crs= "
            "(--crs), or give longitudes and latitudes; or keep it with planar=True (--planar)"
        )


def plane_round(points: Array, source: Any) -> Any:
    """A transverse Mercator plane in metres, whose (0, 0) is the middle of these points."""
    longitude, latitude = np.radians(transform(points, source, LONGITUDES)).T
    level = np.cos(latitude)
    spokes = np.stack([level * np.cos(longitude), level * np.sin(longitude), np.sin(latitude)], 1)
    x, y, z = middle = (spokes.min(axis=0) + spokes.max(axis=0)) / 2
    radius = np.linalg.norm(spokes - middle, axis=1).max() * _EARTH_RADIUS
    if radius > _LARGEST_RADIUS:
        raise ValueError(
            f"as longitudes and latitudes it is {2 * radius / 1000:.0f} km across, too wide for "
            "one plane. If its coordinates are planar already, pass planar=True (--planar); "
            "or else name a projection with crs= (--crs)"
        )
    east, north = np.degrees([np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))])
    return crs_of(f"+proj=tmerc +lon_0={east:.5f} +lat_0={north:.5f} +datum=WGS84 +units=m")

"""Exact batch ray casts, sight, lidar scans and proximity against 2D line segments.

>>> import segcast
>>> scene = segcast.Scene([[5, -1, 5, 1]])
>>> scene.blocked((0, 0), [(10, 0), (0, 10)])
array([ True, False])

Start with `Scene`. Levels come from arrays, `Grid`, `from_paths`, `from_shapely`, `read_geojson`,
`read_wkt`, `read_ros_map` and `read_tiled`. `Worlds` queries many small ones at once.

Constants:
    NONE: No segment or target. As an id, it matches nothing.
    INVALID: The segment reported for a bad ray or point, with ``on_bad="mark"``.
    ALL_LAYERS: The default layers and mask.
    UNLIMITED: Bounces or pierces left that never run out.
    FIRST_CHUNK_SEGMENT: Segments in chunks are numbered from here up.
    MAX_COORDINATE: The largest size of a coordinate or a radius, once the origin is subtracted.
"""

from . import _native
from ._agents import Agents
from ._casts import Flat
from ._constants import BulletFlag
from ._grid import Grid
from ._header import ALL_LAYERS, FIRST_CHUNK_SEGMENT, INVALID, MAX_COORDINATE, NONE, UNLIMITED
from ._help import explain as _explain
from ._maps.common import MapError, UnreadFeatureWarning
from ._maps.geometry import from_shapely, read_geojson, read_wkt
from ._maps.level import Level, OccupancyGrid
from ._maps.ros import read_ros_map
from ._maps.tiled import read_tiled
from ._options import (
    CastOptions,
    Options,
    SightOptions,
    ViewOptions,
    backends,
    default_backend,
    release_memory,
)
from ._paths import from_paths
from ._predicates import line_crosses, normal, point_at, segments_meet, side
from ._results import (
    Contacts,
    Flight,
    Hit,
    Hits,
    Impacts,
    Isovists,
    Neighbors,
    Overlaps,
    Polygons,
    Scans,
    SceneInfo,
    Sightings,
)
from ._scene import Scene
from ._segments import Segments, StoredSegments
from ._worlds import Worlds

__version__: str = _native.VERSION

__all__ = [
    "ALL_LAYERS",
    "FIRST_CHUNK_SEGMENT",
    "INVALID",
    "MAX_COORDINATE",
    "NONE",
    "UNLIMITED",
    "Agents",
    "BulletFlag",
    "CastOptions",
    "Contacts",
    "Flat",
    "Flight",
    "Grid",
    "Hit",
    "Hits",
    "Impacts",
    "Isovists",
    "Level",
    "MapError",
    "Neighbors",
    "OccupancyGrid",
    "Options",
    "Overlaps",
    "Polygons",
    "Scans",
    "Scene",
    "SceneInfo",
    "Segments",
    "SightOptions",
    "Sightings",
    "StoredSegments",
    "UnreadFeatureWarning",
    "ViewOptions",
    "Worlds",
    "backends",
    "default_backend",
    "from_paths",
    "from_shapely",
    "line_crosses",
    "normal",
    "point_at",
    "read_geojson",
    "read_ros_map",
    "read_tiled",
    "read_wkt",
    "release_memory",
    "segments_meet",
    "side",
]

# Pickles then name classes by their public path, which stays when private modules move.
for _name in __all__:
    if isinstance(_public := globals()[_name], type):
        _public.__module__ = __name__
        _explain(_public)

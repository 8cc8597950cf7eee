"""Exact batch ray casts, sight, lidar scans and proximity against 2D line segments.

>>> import segcast
>>> scene = segcast.Scene([[5, -1, 5, 1]])
>>> scene.blocked((0, 0), [(10, 0), (0, 10)])
array([ True, False])

Start with `Scene`. Levels come from arrays, `Grid`, `from_paths`, `from_shapely`, `read_geojson`,
`read_wkt`, `read_ros_map` and `read_tiled`.
"""

from . import _native
from ._agents import Agents
from ._casts import Flat
from ._constants import (
    ALL_LAYERS,
    FIRST_CHUNK_SEGMENT,
    INVALID,
    MAX_COORDINATE,
    NONE,
    UNLIMITED,
    BulletFlag,
)
from ._errors import PrecisionWarning
from ._grid import Grid
from ._maps.common import MapError, UnreadFeatureWarning
from ._maps.geometry import from_shapely, read_geojson, read_wkt
from ._maps.ros import read_ros_map
from ._maps.tiled import read_tiled
from ._options import CastOptions, Options, SightOptions, ViewOptions, backends, default_backend
from ._predicates import line_crosses, normal, point_at, segments_meet, side
from ._results import (
    Contacts,
    Flight,
    Hit,
    Hits,
    Impacts,
    Neighbors,
    Overlaps,
    Polygons,
    Scans,
    SceneInfo,
    Sightings,
)
from ._scene import Scene
from ._segments import Segments, StoredSegments, from_paths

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
    "MapError",
    "Neighbors",
    "Options",
    "Overlaps",
    "Polygons",
    "PrecisionWarning",
    "Scans",
    "Scene",
    "SceneInfo",
    "Segments",
    "SightOptions",
    "Sightings",
    "StoredSegments",
    "UnreadFeatureWarning",
    "ViewOptions",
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
    "segments_meet",
    "side",
]

# Pickles then name classes by their public path, which stays when private modules move.
for _name in __all__:
    if isinstance(_public := globals()[_name], type):
        _public.__module__ = __name__

"""Who sees the top of a tower, from the streets of a city whose buildings have heights?

python python/examples/landmark.py [--picture CITY.png]

The city is made up, and written as GeoJSON in longitudes and latitudes, as a real one would come.
Needs the extras "shapely" and "plot".
"""

from __future__ import annotations

import argparse
import json
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import segcast

WEST, SOUTH, BLOCK = 8.68, 50.11, np.array([0.0010, 0.00064])  # degrees
BLOCKS = 9
TOWER = (WEST + 4.5 * BLOCK[0], SOUTH + 4.5 * BLOCK[1], 90.0)  # its tip
EYE_HEIGHT = 1.6


def write_city(path: Path) -> None:
    """Blocks of random height, with a square in the middle."""
    random, features = np.random.default_rng(1), []
    footprint = np.array([(0.15, 0.15), (0.85, 0.15), (0.85, 0.85), (0.15, 0.85), (0.15, 0.15)])
    for block in np.ndindex(BLOCKS, BLOCKS):
        ring = (WEST, SOUTH) + (footprint + block) * BLOCK
        geometry = {"type": "Polygon", "coordinates": [ring.tolist()]}
        properties = {"height": round(random.uniform(4, 24), 1)}
        if block != (4, 4):
            features.append({"type": "Feature", "geometry": geometry, "properties": properties})
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))


def load() -> tuple[segcast.Scene, NDArray[Any], NDArray[Any]]:
    """The scene, the eyes of people in its streets, and the tower's tip, all in metres."""
    with tempfile.TemporaryDirectory() as folder:
        write_city(Path(folder) / "city.geojson")
        city = segcast.read_geojson(Path(folder) / "city.geojson", top="height")
    scene = segcast.Scene(city)
    west, south, east, north = scene.bounds
    places = np.reshape(
        np.meshgrid(np.arange(west, east, 4), np.arange(south, north, 4)), (2, -1)
    ).T
    streets = places[~scene.inside(places)]
    return scene, np.insert(streets, 2, EYE_HEIGHT, axis=1), city.project(TOWER)


def study(scene: segcast.Scene, eyes: NDArray[Any], tip: NDArray[Any]) -> NDArray[Any]:
    """For each eye: whether it sees the tip, and the area that it sees within 100 m."""
    sees = scene.sight_matrix(eyes, tip)[:, 0]
    return np.stack([sees, scene.isovists(segcast.Agents(eyes, range=100)).area], axis=1)


def summary(found: NDArray[Any]) -> str:
    sees, area = found[:, 0] > 0, found[:, 1]
    return (
        f"{sees.sum()} of {len(sees)} places see the tower. Their mean isovist is "
        f"{area[sees].mean():.0f} square metres, and that of the others {area[~sees].mean():.0f}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--picture", help="where to draw the city")
    picture = parser.parse_args().picture
    scene, eyes, tip = load()
    found = study(scene, eyes, tip)
    print(summary(found))
    if picture:
        axes = scene.plot(linewidth=0.6)
        axes.plot(*eyes[found[:, 0] > 0, :2].T, "s", color="tab:orange", markersize=1)
        axes.plot(*tip[:2], "^", color="tab:blue")
        axes.set(title="Where the tower is seen from", xlabel="metres east", ylabel="metres north")
        axes.figure.savefig(picture, dpi=90, bbox_inches="tight")


if __name__ == "__main__":
    main()

"""Writes the pickles in this folder. Run it with segcast 1.1.0, which is commit 77d615a."""

import pickle
from pathlib import Path

import numpy as np

import segcast

assert segcast.__version__ == "1.1.0"

FAR = np.array([500_000.0, 5_400_000.0])


def walls(rows, **attributes):
    return segcast.Segments(np.add(rows, np.tile(FAR, 2)), **attributes)


site = segcast.Scene(
    walls([(0.101, -5, 0.101, 5), (9, -5, 9, 5), (4, 4, 6, 4)], id=[-1, 3, 4], layers=[1, 2, 4]),
    origin=FAR + 0.25,
    mesh=True,
)
site.set_moving(
    walls([(2, -1, 2, 1), (3, 2, 3, 2)], radius=[0, 0.5], one_sided=[1, 0], move=[(0, 1), (1, 0)])
)
for x in (5, 6, 7):
    site.add_chunk(walls([(x, -1, x, 0.5), (x, 0.5, x, 2)]))
site.remove_chunk(1)
site.set_enabled([2, 3, site.chunk_numbers(2)[0]], False)
site.name = "site"

room = segcast.Scene(segcast.from_paths([[(0, 0), (0, 10), (10, 10), (10, 0)]], closed=True))
grid = segcast.Grid([[0, 1], [2, 0]], 2, (1, 1), material_layers=[0, 1, 2])
agents = segcast.Agents([(1, 1), (5, 5)], heading=0.5, fov_degrees=120, range=20)
ends = np.add(FAR, [(10, 0), (10, 1), (10, 2.5), (10, 9), (-3, 0)])

for name, value in {
    "site": site,
    "room": room,
    "others": {
        "site_segments": site.segments(),
        "site_contacts": site.all(np.add(FAR, (1, 0)), ends),
        "segments": segcast.Segments([(0, 0, 1, 1)], radius=0.5),
        "window": grid.window(0, 0, 1, 2),
        "agents": agents,
        "sightings": room.sight_lists(agents),
        "polygons": room.view(agents),
        "scans": room.scan(agents, 3),
        "flight": room.fly([(5, 5), (1, 1)], (8, 0)),
        "hit": room.closest_one((5, 5), (15, 5)),
    },
}.items():
    Path(__file__).with_name(f"{name}.pickle").write_bytes(pickle.dumps(value, 4))

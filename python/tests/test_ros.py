"""ROS occupancy maps."""

import re
import sys

import numpy as np
import pytest
from PIL import Image

import segcast
from segcast import MapError, Scene, UnreadFeatureWarning


@pytest.fixture
def save(write, tmp_path):
    def save(pixels, **changes):
        Image.fromarray(pixels if isinstance(pixels, np.ndarray) else np.uint8(pixels)).save(
            tmp_path / "map.png"
        )
        keys = {
            "image": "map.png",
            "resolution": 0.5,
            "origin": [-1, 2, 0],
            "negate": 0,
            "occupied_thresh": 0.65,
            "free_thresh": 0.196,
        } | changes
        return write(
            "".join(f"{key}: {value}\n" for key, value in keys.items() if value is not None)
        )

    return save


def test_where_the_cells_are(save):
    pixels = [[0, 254, 205], [254, 254, 254]]
    with pytest.warns(UnreadFeatureWarning, match="1 unknown cells"):
        grid = segcast.read_ros_map(save(pixels))
    assert Scene(grid).inside([(-0.75, 2.75), (-0.75, 2.25), (0.25, 2.75)]).tolist() == [1, 0, 0]
    assert "took 1 occupied cell\n  left 1 unknown cells" in repr(grid)
    turned = segcast.read_ros_map(save(pixels, origin=[-1, 2, 1.5707963]), unknown="free")
    assert Scene(turned).inside((-1.75, 2.25))[0]


GREYS = [[0, 51, 90, 128, 205, 254, 255]]


@pytest.mark.parametrize(
    ("pixels", "keys", "cells"),
    [
        (GREYS, {}, "##???.."),
        (GREYS, {"free_thresh": 0.25}, "##???.."),
        (GREYS, {"negate": "true"}, ".???###"),
        (GREYS, {"mode": "scale"}, "##....."),
        (GREYS, {"occupied_thresh": 1, "free_thresh": 0}, "#?????."),
        (GREYS, {"mode": "scale", "occupied_thresh": 1, "free_thresh": 0}, "#......"),
        ([[0, 40, 65, 100, 101, 255]], {"mode": "raw"}, "..##??"),
        (np.uint16([[0, 65535, 32000]]), {}, "#.?"),
        ([[(0, 255), (255, 255), (255, 0), (0, 9)]], {"mode": "scale"}, "#.??"),
    ],
)
def test_cells_are_occupied_unknown_or_free(save, pixels, keys, cells):
    path = save(pixels, **keys)
    for unknown, solid in (("free", "#"), ("solid", "#?")):
        grid = segcast.read_ros_map(path, unknown=unknown)
        assert grid.solid[0].tolist() == [cell in solid for cell in cells]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"resolution": None}, "'resolution' is missing"),
        ({"resolution": "0,5"}, "resolution is '0,5'"),
        ({"image": "lost.pgm"}, "lost.pgm"),
        ({"occupied_thresh": 65}, "occupied_thresh is 65.0, but must be from 0 to 1"),
    ],
)
def test_bad_maps_are_refused(save, keys, words):
    with pytest.raises(MapError, match=re.escape(words)):
        segcast.read_ros_map(save(GREYS, **keys))


def test_a_missing_extra_is_named(save, monkeypatch):
    monkeypatch.setitem(sys.modules, "yaml", None)
    with pytest.raises(ImportError, match=re.escape("segcast[ros]")):
        segcast.read_ros_map(save(GREYS))

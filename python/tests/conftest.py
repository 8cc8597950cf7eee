"""Tests of the installed package.

SEGCAST_BUILD names a CMake build with the library and the command; by default it is build/test.
"""

import os
from pathlib import Path

import numpy as np
import pytest

import segcast


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def build(root):
    return Path(os.environ.get("SEGCAST_BUILD", root / "build/test"))


@pytest.fixture
def room():
    """From (0, 0) to (10, 10), solid outside. Walls 0 to 3 are left, top, right and bottom."""
    return segcast.Scene(
        segcast.from_paths([[(0, 0), (0, 10), (10, 10), (10, 0)]], closed=True, solid="outside")
    )


@pytest.fixture
def write(tmp_path):
    def write(text, name="map", encoding="utf-8"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


@pytest.fixture
def random():
    return np.random.default_rng(1)


@pytest.fixture
def soup(random):
    starts = random.uniform(0, 100, (400, 2))
    return np.hstack([starts, starts + random.uniform(-5, 5, (400, 2))]).astype(np.float32)

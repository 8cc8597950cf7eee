"""What the benchmarks share."""

from __future__ import annotations

import argparse
import io
import statistics
import subprocess
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
Contender = tuple[Callable[[], Any], int]  # a call, and how many elements it answers


def parser_for(description: str | None, *, levels: bool = True) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--rounds", type=int, default=15)
    if levels:
        parser.add_argument("levels", nargs="+", metavar="LEVEL")
        built = "a Release build of the library and the command"
        parser.add_argument("--build", type=Path, default=ROOT / "build/test", help=built)
    return parser


def table_from(build: Path, *words: str) -> Any:
    text = subprocess.check_output([build / "tools/segcast", *words], text=True)
    return np.genfromtxt(io.StringIO(text), delimiter=",", names=True)


def floats_of(table: Any, *names: str) -> Any:
    return np.stack([table[name] for name in names], 1, dtype=np.float32)


def nanoseconds_each(contenders: Mapping[str, Contender], rounds: int) -> dict[str, float]:
    """The medians of interleaved rounds, in CPU time on one thread."""
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, (call, count) in contenders.items():
            call()  # to warm the caches
            started = time.thread_time_ns()
            call()
            times[name].append((time.thread_time_ns() - started) / count)
    return {name: statistics.median(values) for name, values in times.items()}

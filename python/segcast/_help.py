"""Writes what the shared keywords mean into each docstring, so that `help` names them all."""

from __future__ import annotations

import inspect
import re
import textwrap
from collections.abc import Iterable
from typing import Any

from . import _options

_KEYWORDS = {
    "starts": "Points, of shape (n, 2), or (n, 3) with z. Without z, every wall is endless.",
    "ends": "Where the rays end.",
    "deltas": "How far the rays go, in place of `ends`.",
    "start": "One point, (x, y) or (x, y, z).",
    "end": "Where the ray ends.",
    "points": "Of shape (n, 2).",
    "observers": "`Agents`, or their points.",
    "targets": "`Agents`, or their points. Default: the observers look at each other.",
    "pairs": "Rows of (observer, target), each a row of those agents.",
    "beams": "How many beams, evenly spaced and counter-clockwise. They go from one edge of the "
    "cone to the other, or all round from the heading.",
    "angles": "In place of `beams`: each beam's angle from the heading, in radians.",
    "directions": "In place of `beams`: vectors in the sensor's frame, whose x is the heading.",
    "tolerance": "How far a chord may be from its arc, as a share of the radius.",
    "box": "(low x, low y, high x, high y), to which an observer with no range is clipped. "
    "Default: a box round it and all segments.",
    "radius": "Sweeps a level disc along the way.",
    "mask": "Only segments in one of these layers count.",
    "ignore": "Segments with this id do not count.",
    "ignore2": "Nor do those with this one.",
    "loss": "The share of the normal component that a bounce takes. Default: 0.",
    "bounce_mask": "Layers that reflect; the others stop it. Default: all.",
    "bounces_left": "At 0, any contact stops it. Default: `UNLIMITED`.",
    "pierce_mask": "Layers that are passed, and reported once for each passage. Default: none.",
    "pierces_left": "At 0, such a layer stops it. Default: `UNLIMITED`.",
    "max_legs": "The most straight stretches for a bullet in the frame.",
    "fields": "Which arrays of the result to compute.",
    "out": "What to fill and return: an array, or a result whose arrays are then the fields.",
    "threads": "How many threads share a large batch; -1 is one per processor. Default: 1.",
    "backend": "One of `backends()`. All give the same bits.",
    "on_bad": 'With "mark", a row with a bad number spoils only its own answer. Default: "raise".',
    "extra": "A few more segments for this query alone, numbered after the moving ones.",
    "skip_start": "Ignore the segments that the start touches.",
    "skip_end": "Ignore the segments that the end touches. Polygons refuse it.",
    "skip_leaving": "A round contact counts only if the ray heads into the surface there.",
    "with_motion": "Segments travel by their `move` while t goes from 0 to 1.",
    "numbers": "Segment numbers.",
    "chunk": "The handle that `add_chunk` gave.",
    "walls": "An array of shape (n, 4), `Segments` or a `Grid`.",
    "axes": "Where Matplotlib draws. Default: the current axes. They are returned.",
    "style": "Keywords for Matplotlib, such as `color`.",
}
_FIELDS = {
    "t": "How far along the ray or the frame, from 0 to 1. A miss has 1.",
    "segment": "The segment's number, or `NONE`.",
    "id": "The segment's id.",
    "point": "The ray's centre at `t`, with z if the ray has. It may lie just behind the wall.",
    "normal": "Of unit length, facing the ray. A miss has zeros.",
    "safe": "A point just short of the contact, from which a new ray needs no epsilon.",
    "entering": "1 where the ray enters solid, -1 where it leaves solid, and else 0.",
    "distance": "To the segment's surface; negative inside a round one.",
    "depth": "The query's radius less the distance.",
}


def _extended(item: Any, heading: str, names: Iterable[str], meanings: dict[str, str]) -> str:
    text = inspect.cleandoc(item.__doc__ or "")
    lines = [
        textwrap.fill(
            f"{name}: {meanings[name]}", 92, initial_indent=" " * 4, subsequent_indent=" " * 8
        )
        for name in names
        if name in meanings and not re.search(rf"(?m)^    (\w+, )*{name}[:,]", text)
    ]
    if lines and f"\n{heading}:\n" not in text:
        text += f"\n\n{heading}:"
    return "\n".join([text, *lines])


def _keywords_of(function: Any) -> list[str]:
    options = re.search(r"Unpack\[(\w+)\]", function.__annotations__.get("options", ""))
    shared = getattr(_options, options[1]).__annotations__ if options else ()
    return [*inspect.signature(function).parameters, *shared]


def explain(public: type) -> None:
    """Completes the docstrings of a class: its fields or keys, and its methods' keywords."""
    if hasattr(public, "__optional_keys__"):
        public.__doc__ = _extended(public, "Keys", public.__annotations__, _KEYWORDS)
    elif hasattr(public, "_fields"):
        public.__doc__ = _extended(public, "Attributes", public._fields, _FIELDS)
    for name, method in inspect.getmembers(public, inspect.isfunction):
        if not name.startswith("_"):
            method.__doc__ = _extended(method, "Args", _keywords_of(method), _KEYWORDS)

"""The measurements from which the tapestry is drawn, on the page and on the poster alike."""

import math
from typing import NamedTuple

from everloom.common.drawing import Point
from everloom.games.amber import routing
from everloom.games.amber.motifs import motif
from everloom.games.amber.records import Thing, Thread, things
from everloom.kernel import View

LEAF_SPACING = 46
MARGIN = Point(150, 130)
"""From the outermost medallions to the edge of the poster's field."""
POSTER_WIDTH = 1400
"""The poster is always this wide, so that its border and title keep their size. The things are scaled to fit."""
FIELD_WIDTH = 1230
FLATTEST = 2.4


class Strand(NamedTuple):
    path: str
    is_long: bool


class Field(NamedTuple):
    """Where the things lie on the poster."""

    middle: Point
    scale: float
    height: int


def strand(view: View, thread: Thread) -> Strand:
    """A short thread is cut into even lengths, since a pair of leaves grows at each joint."""
    curve = routing.curve(view.get(Thing, thread.start).place, view.get(Thing, thread.end).place, thread.route.bend)
    length = math.dist(curve.start, curve.end)
    is_long = length > routing.LONG
    pieces = 1 if is_long else max(1, round(length / LEAF_SPACING))
    control = curve.start.towards(curve.control, math.dist(curve.start, curve.control) / pieces)
    first, *rest = (_whole(curve.at(piece / pieces)) for piece in range(1, pieces + 1))
    return Strand(f"M{_whole(curve.start)}Q{_whole(control)} {first}" + "".join(f"T{each}" for each in rest), is_long)


def _whole(point: Point) -> str:
    return f"{round(point.x)} {round(point.y)}"


def bearers(view: View) -> dict[str, Thing]:
    """Each picture that is in use, and the first thing to bear it."""
    first: dict[str, Thing] = {}
    for thing in things(view):
        first.setdefault(motif(thing.name), thing)
    first.pop("", None)
    return first


def field(view: View) -> Field:
    """A thread's words can lie outside the things, so they are counted too."""
    spots = [(thing.x, thing.y + 30) for thing in things(view)] + [(t.route.x, t.route.y) for t in view.all(Thread)]
    across, down = zip(*spots or [(0, 0)], strict=True)
    width, height = max(across) - min(across) + 2 * MARGIN.x, max(down) - min(down) + 2 * MARGIN.y
    scale = min(1.15, FIELD_WIDTH / width, 1.5 * FIELD_WIDTH / height)
    middle = Point((max(across) + min(across)) / 2, (max(down) + min(down)) / 2)
    return Field(middle, float(f"{scale:.4g}"), round(max(height * scale, FIELD_WIDTH / FLATTEST)))

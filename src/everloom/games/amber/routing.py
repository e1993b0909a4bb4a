"""How a thread bows, so that its words lie clear of medallions, names and the words of other threads."""

import math
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import NamedTuple

from everloom.common import drawing
from everloom.common.drawing import Curve, Point
from everloom.games.amber.layout import PITCH, Box, Cloth, Space, overlap, places_round
from everloom.games.amber.lettering import BANDEROLE, BANDEROLE_TOP, MOST_LINES, TAG, TAILS, label

MEDALLION = 92
LONG = 2.3 * PITCH.x
"""A thread longer than this passes behind other things."""
BOWS = (56, 22, 100, 160, 240, 340)
"""How far the curve is pulled aside, the most graceful first."""
ALONG = (0.5, 0.57, 0.43, 0.64, 0.36, 0.71, 0.29, 0.8, 0.2)
EVERY_TRY = 2 * len(BOWS) * len(ALONG)
PATIENCE = 100_000
"""The most spots that are tried for all the threads of one file."""


class Route(NamedTuple):
    """The thread's words go in a box of this size, centred on `x` and `y`. With no room for them it has no size."""

    bend: float
    x: int
    y: int
    width: int = 0
    height: int = 0

    @property
    def box(self) -> Box:
        return self.x, self.y, self.width, self.height


def curve(start: Point, end: Point, bend: float) -> Curve:
    return drawing.thread(start, end, bend=bend)


def boxes_of(x: float, y: float, name: str | None) -> tuple[Box, Box]:
    """What a medallion and its banderole cover. One that has no name yet may get the largest."""
    largest = BANDEROLE.widths[-1], BANDEROLE.height(MOST_LINES)
    width, height = largest if name is None else label(name, BANDEROLE)[1:]
    return (x, y, MEDALLION, MEDALLION), (x, y + BANDEROLE_TOP + height / 2, width + 2 * TAILS, height)


class Router:
    def __init__(self, things: Iterable[tuple[int, int, str]], routes: Iterable[Route], wanted: int = 1) -> None:
        """The more threads are `wanted` at once, the fewer spots are tried for each."""
        covered = [boxes_of(*thing) for thing in things]
        self._taken = Space((*(box for boxes in covered for box in boxes), *(r.box for r in routes if r.width)))
        self._tries = min(EVERY_TRY, 1 + PATIENCE // max(wanted, 1))
        cloth = Cloth(medallion[:2] for medallion, _ in covered)
        self._kept_for = cache(lambda place: boxes_of(place[0], place[1], None) if cloth.is_clear(*place) else ())

    def route(self, start: Point, end: Point, why: str) -> Route:
        """The first curve with room for the words."""
        _, width, height = label(why, TAG)
        bends = self._bends(start, end)
        for bend, spot in islice(_spots(start, end, bends), self._tries if why else 0):
            route = Route(bend, round(spot.x), round(spot.y), width, height)
            if self._has_room(route.box):
                self._taken.take(route.box)
                return route
        x, y = curve(start, end, bends[0]).midpoint
        return Route(bends[0], round(x), round(y))

    def _bends(self, start: Point, end: Point) -> list[float]:
        """It arches upwards if it can. A curve that runs behind a third thing, and so seems to join it, comes last."""
        length, upwards = max(math.dist(start, end), PITCH.y), 1 if start < end else -1
        bends = [round(side * (bow / length + 0.03), 2) for bow in BOWS for side in (upwards, -upwards)]
        if 1.2 * PITCH.x < length < LONG and self._tries == EVERY_TRY:
            bends.sort(key=lambda bend: self._times_hidden(curve(start, end, bend)))
        return bends

    def _times_hidden(self, curve: Curve) -> int:
        return sum(not self._taken.is_clear((*curve.at(share), 16, 16)) for share in ALONG)

    def _has_room(self, box: Box) -> bool:
        """A place where a thing may yet be put is kept clear too."""
        kept = (each for place in places_round(Point(*box[:2])) for each in self._kept_for(place))
        return self._taken.is_clear(box) and not any(overlap(box, each) for each in kept)


def _spots(start: Point, end: Point, bends: Iterable[float]) -> Iterator[tuple[float, Point]]:
    for bend in bends:
        yield from ((bend, spot) for spot in map(curve(start, end, bend).at, ALONG))

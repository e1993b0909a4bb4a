"""How a thread bows, so that its words lie clear of medallions, names and the words of other threads."""

import math
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from everloom.common import drawing
from everloom.common.drawing import Curve, Point
from everloom.games.amber.layout import PITCH, Space, is_a_things_place

WORDS = Point(118, 44)
UNDER_A_NAME = Point(115, 122)
BEND = 0.16
WIDER = 80
"""How much further out each try pulls the curve."""
TRIES = 5
ALONG = (0.5, 0.4, 0.6, 0.3, 0.7)


class Route(NamedTuple):
    bend: float
    x: int
    y: int
    """Where the thread's words go."""


def curve(one: Point, other: Point, bend: float) -> Curve:
    return drawing.thread(min(one, other), max(one, other), bend=bend)


class Router(Space):
    def __init__(self, routes: Iterable[Route]) -> None:
        super().__init__(WORDS, ((route.x, route.y) for route in routes))

    def route(self, one: Point, other: Point) -> Route:
        """The gentlest curve with room for words or, where all is crowded, the gentlest that misses the things."""
        tried = []
        for route in _routes(one, other):
            if self.is_clear(route.x, route.y):
                break
            tried.append(route)
        else:
            route = tried[0] if tried else Route(BEND, *_spot(curve(one, other, BEND)))
        self.take(route.x, route.y)
        return route


def _routes(one: Point, other: Point) -> Iterator[Route]:
    """Those whose words miss the things, gentlest first. The rows leave room between any two neighbours."""
    length = max(math.dist(one, other), 1)
    if length < 1.25 * PITCH.x:
        yield from (Route(bend, *_spot(curve(one, other, bend))) for bend in (BEND, -BEND))
    for step, side in product(range(TRIES), (1, -1)):
        bend = round(side * (BEND + step * WIDER / length), 2)
        for spot in map(curve(one, other, bend).at, ALONG):
            if not is_a_things_place(spot):
                yield Route(bend, round(spot.x), round(spot.y))


def _spot(curve: Curve) -> tuple[int, int]:
    """Halfway, but below the name that hangs over a short, steep thread."""
    x, y = curve.midpoint
    upper = min(curve.start, curve.end, key=lambda end: end.y)
    is_under_a_name = abs(x - upper.x) < UNDER_A_NAME.x and 0 < y - upper.y < UNDER_A_NAME.y
    return round(x), round(upper.y + UNDER_A_NAME.y if is_under_a_name else y)

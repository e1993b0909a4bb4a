"""Where a new thing goes: near what it touches, and clear of every other label. Nothing else moves."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count

from everloom.common.drawing import ORIGIN, Point

ROOM = Point(230, 164)
"""The box that a medallion and its banderole need to themselves."""
PITCH = Point(280, 220)
"""The spacing of the staggered rows, which leaves room between neighbours for a thread's words."""
WANDER = 10
"""How far a thing may stray from its row and column, so that the cloth looks made by hand."""
BREADTH = 1.5
"""The cloth grows this much more readily sideways than downwards, as a wall hanging does."""
REACH = 16
"""How many rows away a clear place is looked for."""

Cell = tuple[int, int]
Box = tuple[float, float, float, float]
"""Its centre, its width and its height."""
_SIDES = ((-1, 1), (-1, 0), (0, -1), (1, -1), (1, 0), (0, 1))


def overlap(one: Box, other: Box) -> bool:
    return 2 * abs(one[0] - other[0]) < one[2] + other[2] and 2 * abs(one[1] - other[1]) < one[3] + other[3]


class Space:
    """Boxes that must not overlap, none of them larger than `ROOM`."""

    def __init__(self, taken: Iterable[Box] = ()) -> None:
        self._patches: dict[tuple[float, float], list[Box]] = {}
        for box in taken:
            self.take(box)

    def take(self, box: Box) -> None:
        self._patches.setdefault((box[0] // (2 * ROOM.x), box[1] // (2 * ROOM.y)), []).append(box)

    def is_clear(self, box: Box) -> bool:
        left, top = (box[0] - ROOM.x) // (2 * ROOM.x), (box[1] - ROOM.y) // (2 * ROOM.y)
        for patch in ((left, top), (left + 1, top), (left, top + 1), (left + 1, top + 1)):
            for other in self._patches.get(patch, ()):
                if overlap(box, other):
                    return False
        return True


class Cloth:
    def __init__(self, taken: Iterable[tuple[float, float]]) -> None:
        self._space = Space((x, y, ROOM.x, ROOM.y) for x, y in taken)
        self._full_within: dict[Cell, int] = {}
        self._full: set[Cell] = set()
        self._rim = (_place(cell) for radius in count() for cell in _ring((0, 0), radius))

    def take(self, x: float, y: float) -> None:
        self._space.take((x, y, *ROOM))

    def is_clear(self, x: float, y: float) -> bool:
        return self._space.is_clear((x, y, *ROOM))

    def claim(self, near: Point) -> tuple[int, int]:
        """Take the nearest clear place or, if all is full for a long way round, the next one on the rim."""
        place = self._nearest(near) or next(place for place in self._rim if self.is_clear(*place))
        self.take(*place)
        return place

    def _nearest(self, near: Point) -> tuple[int, int] | None:
        """Of several as near, it is the one that keeps the tapestry compact."""
        centre = _cell(near)
        for radius in range(self._full_within.get(centre, 0), REACH):
            cells = [cell for cell in _ring(centre, radius) if cell not in self._full]
            self._full.update(cell for cell in cells if not self.is_clear(*_place(cell)))
            if clear := [_place(cell) for cell in cells if cell not in self._full]:
                return min(clear, key=lambda at: math.dist(at, near) + math.dist((at[0] / BREADTH, at[1]), ORIGIN))
            self._full_within[centre] = radius + 1
        return None


def places_round(point: Point) -> tuple[tuple[int, int], ...]:
    """The places, in the rows above and below a point, where a thing is put or will be when the cloth has filled."""
    row = math.floor(point.y / PITCH.y)
    return tuple(
        _place((math.floor(point.x / PITCH.x - each / 2) + side, each)) for each in (row, row + 1) for side in (0, 1)
    )


def _cell(point: Point) -> Cell:
    row = round(point.y / PITCH.y)
    return round(point.x / PITCH.x - row / 2), row


@lru_cache(maxsize=4096)
def _place(cell: Cell) -> tuple[int, int]:
    column, row = cell
    x = (column + row / 2) * PITCH.x + WANDER * math.sin(column * 2.1 + row * 4.7)
    return round(x), round(row * PITCH.y + WANDER * math.sin(column * 3.9 + row * 1.3))


def _ring(centre: Cell, radius: int) -> Iterator[Cell]:
    if not radius:
        yield centre
    column, row = centre[0] + radius, centre[1]
    for across, down in _SIDES:
        for _ in range(radius):
            yield column, row
            column, row = column + across, row + down

"""Where a new thing goes: near what it touches, and clear of every other label. Nothing else moves."""

import math
from collections.abc import Iterable, Iterator
from itertools import count

from everloom.common.drawing import ORIGIN, Point

ROOM = Point(190, 140)
"""The box that a medallion and its name need to themselves."""
PITCH = Point(260, 200)
"""The spacing of the staggered rows, which leaves room between neighbours for a thread's words."""
WANDER = 14
"""How far a thing may stray from its row and column, so that the cloth looks made by hand."""
NAME_DROP = 28
"""How far below a medallion the middle of its box is."""
REACH = 16
"""How many rows away a clear place is looked for."""

Cell = tuple[int, int]
_SIDES = ((-1, 1), (-1, 0), (0, -1), (1, -1), (1, 0), (0, 1))
_AROUND = [(across, down) for across in (0, -1, 1) for down in (0, -1, 1)]


class Space:
    """Places that each need a box of one size to themselves."""

    def __init__(self, room: Point, taken: Iterable[tuple[float, float]]) -> None:
        self._room = room
        self._patches: dict[tuple[float, float], list[tuple[float, float]]] = {}
        for x, y in taken:
            self.take(x, y)

    def take(self, x: float, y: float) -> None:
        self._patches.setdefault((x // self._room.x, y // self._room.y), []).append((x, y))

    def is_clear(self, x: float, y: float) -> bool:
        width, height = self._room
        for across, down in _AROUND:
            for other_x, other_y in self._patches.get((x // width + across, y // height + down), ()):
                if abs(other_x - x) < width and abs(other_y - y) < height:
                    return False
        return True


class Cloth(Space):
    def __init__(self, taken: Iterable[tuple[float, float]]) -> None:
        super().__init__(ROOM, taken)
        self._full_within: dict[Cell, int] = {}
        self._full: set[Cell] = set()
        self._rim = (_place(cell) for radius in count() for cell in _ring((0, 0), radius))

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
                return min(clear, key=lambda place: math.dist(place, near) + math.dist(place, ORIGIN) / 2)
            self._full_within[centre] = radius + 1
        return None


def is_a_things_place(point: Point) -> bool:
    """Whether words here would lie under a medallion or its name, now or when the cloth has filled."""
    middle = Point(point.x, point.y - NAME_DROP)
    x, y = _place(_cell(middle))
    return abs(middle.x - x) < ROOM.x / 2 and abs(middle.y - y) < ROOM.y / 2 + WANDER


def _cell(point: Point) -> Cell:
    row = round(point.y / PITCH.y)
    return round(point.x / PITCH.x - row / 2), row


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

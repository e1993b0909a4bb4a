"""The measurements from which the tapestry is drawn, on the page and on the poster alike."""

import math
from typing import NamedTuple

from everloom.common import drawing
from everloom.common.drawing import Curve, Point
from everloom.games.amber.layout import PITCH, is_a_things_place
from everloom.games.amber.records import Thing, Thread, things
from everloom.kernel import View

MARGIN = 190
HEADING = 150
"""The height of the poster's title."""
SMALLEST = Point(1100, 520)
BEND = 0.16
WIDER = 70
"""How much further out each try at a thread's curve is pulled."""
UNDER_A_NAME = Point(115, 122)
_ARTICLES = ("the", "a", "an")


class Frame(NamedTuple):
    x: int
    y: int
    width: int
    height: int


def initial(thing: Thing) -> str:
    """The letter in its medallion."""
    words = [word for word in thing.name.split() if word.casefold() not in _ARTICLES]
    return next((letter for letter in "".join(words) if letter.isalnum()), "*").upper()


def name_lines(thing: Thing) -> list[str]:
    return drawing.label_lines(thing.name, width=16, most=3)


def why_lines(thread: Thread) -> list[str]:
    return drawing.label_lines(thread.why, width=17, most=3)


def curve(view: View, thread: Thread) -> Curve:
    """A thread bows so that its words miss the places where things go, and no two between one pair lie alike."""
    ends = view.get(Thing, thread.start), view.get(Thing, thread.end)
    start, end = sorted(Point(thing.x, thing.y) for thing in ends)
    length = max(math.dist(start, end), 1)
    bends = [side * (BEND + step * WIDER / length) for step in range(thread.strand + 5) for side in (1, -1)]
    curves = [drawing.thread(start, end, bend=bend) for bend in bends]
    if length > 1.25 * PITCH.x:
        curves.sort(key=lambda curve: is_a_things_place(curve.midpoint))
    return curves[thread.strand]


def is_long(curve: Curve) -> bool:
    """A thread that passes other things is drawn fainter, as if it ran behind the cloth."""
    return math.dist(curve.start, curve.end) > 2.2 * PITCH.x


def clear_spot(curve: Curve) -> Point:
    """Where a thread's words go: halfway, but below the name that hangs over a short, steep thread."""
    middle = curve.midpoint
    upper = min(curve.start, curve.end, key=lambda end: end.y)
    is_under_a_name = abs(middle.x - upper.x) < UNDER_A_NAME.x and 0 < middle.y - upper.y < UNDER_A_NAME.y
    return Point(middle.x, upper.y + UNDER_A_NAME.y) if is_under_a_name else middle


def frame(view: View) -> Frame:
    """The poster's cloth: all that is woven, with a margin and room for a title."""
    woven = things(view)
    across, down = [thing.x for thing in woven] or [0], [thing.y for thing in woven] or [0]
    width = max(max(across) - min(across) + 2 * MARGIN, int(SMALLEST.x))
    height = max(max(down) - min(down) + 2 * MARGIN, int(SMALLEST.y))
    left, top = (max(across) + min(across) - width) // 2, (max(down) + min(down) - height) // 2
    return Frame(left, top - HEADING, width, height + HEADING)

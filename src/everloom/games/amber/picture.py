"""The measurements from which the tapestry is drawn, on the page and on the poster alike."""

import math
from typing import NamedTuple

from everloom.common import drawing
from everloom.common.drawing import Curve, Point
from everloom.games.amber import routing
from everloom.games.amber.layout import PITCH
from everloom.games.amber.records import Thing, Thread, things
from everloom.kernel import View

MARGIN = 190
HEADING = 150
"""The height of the poster's title."""
SMALLEST = Point(1100, 520)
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
    return routing.curve(view.get(Thing, thread.start).place, view.get(Thing, thread.end).place, thread.route.bend)


def is_long(curve: Curve) -> bool:
    """A thread that passes other things is drawn fainter, as if it ran behind the cloth."""
    return math.dist(curve.start, curve.end) > 2.2 * PITCH.x


def frame(view: View) -> Frame:
    """The poster's cloth: all that is woven, with a margin and room for a title."""
    woven = things(view)
    across, down = [thing.x for thing in woven] or [0], [thing.y for thing in woven] or [0]
    width = max(max(across) - min(across) + 2 * MARGIN, int(SMALLEST.x))
    height = max(max(down) - min(down) + 2 * MARGIN, int(SMALLEST.y))
    left, top = (max(across) + min(across) - width) // 2, (max(down) + min(down) - height) // 2
    return Frame(left, top - HEADING, width, height + HEADING)

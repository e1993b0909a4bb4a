"""The web of sync, laid out: everyone round a ring, and a thread from each holder to whom they hold it with."""

from typing import NamedTuple

from everloom.common.drawing import ORIGIN, Curve, Point, around, label_lines, ring, thread
from everloom.games.eschaton.records import Another, Character, Trauma, live_syncs, present, traumas_by_bearer
from everloom.kernel import View

NODE = 17
LINE = 15
STRETCH = 1.3
"""The ring is this much wider than it is tall."""
ROOMY = 10
"""With more in the story than this, non-players are drawn only once sync ties them in."""
MOST_NOTCHES = 12


class Node(NamedTuple):
    """`lines` are its name and `notches` its traumas, each placed relative to `at`."""

    another: Another
    is_character: bool
    initial: str
    at: Point
    lines: list[tuple[str, float]]
    notches: list[tuple[Trauma, Point, Point]]


class Thread(NamedTuple):
    curve: Curve
    sync: int


class Web(NamedTuple):
    view_box: str
    nodes: list[Node]
    threads: list[Thread]


def weave(view: View) -> Web:
    syncs, cast, borne = live_syncs(view), present(view), traumas_by_bearer(view)
    if len(cast) > ROOMY:
        tied = {end for sync in syncs for end in (sync.holder, sync.target)}
        cast = [each for each in cast if isinstance(each, Character) or each.id in tied]
    radius = max(92, 13 * len(cast))
    places = {each.id: Point(x * STRETCH, y) for each, (x, y) in zip(cast, ring(len(cast), radius), strict=True)}
    width, height = round(radius * STRETCH) + 50, radius + NODE + 3 * LINE
    return Web(
        f"{-width} {-height} {2 * width} {2 * height}",
        [_node(each, places[each.id], borne[each.id][:MOST_NOTCHES]) for each in cast],
        [Thread(thread(places[sync.holder], places[sync.target], clearance=NODE + 8), sync.count) for sync in syncs],
    )


def _node(another: Another, at: Point, traumas: list[Trauma]) -> Node:
    """The name goes on the side that faces away from the middle, where no thread runs."""
    name = label_lines(another.name, width=12, most=2)
    first = -NODE - 11 - LINE * (len(name) - 1) if at.y < -1 else NODE + 20
    turns = [(place - (len(traumas) - 1) / 2) / 16 + (0.25 if at.x >= 0 else 0.75) for place in range(len(traumas))]
    return Node(
        another,
        isinstance(another, Character),
        another.name.removeprefix("The ").removeprefix("the ")[:1].upper(),
        at,
        [(line, first + LINE * place) for place, line in enumerate(name)],
        [
            (trauma, around(ORIGIN, NODE - 3, turn), around(ORIGIN, NODE + 8, turn))
            for trauma, turn in zip(traumas, turns, strict=True)
        ],
    )

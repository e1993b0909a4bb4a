import math
from itertools import combinations, permutations, product

from hypothesis import given, settings
from hypothesis import strategies as st

from everloom.common.drawing import ORIGIN, Point
from everloom.games.amber import layout
from everloom.games.amber.layout import PITCH, ROOM, Cloth
from everloom.games.amber.records import Thing, Thread
from everloom.games.amber.routing import MEDALLION, Router, boxes_of, curve
from everloom.games.amber.weaving import MoveThing, join_all, weave
from everloom.kernel import Play
from tests.games.amber.shortcuts import adds, thing

points = st.builds(Point, st.integers(-900, 900), st.integers(-900, 900))


def overlap(one, other):
    return abs(one[0] - other[0]) < ROOM.x and abs(one[1] - other[1]) < ROOM.y


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(points, max_size=10), st.lists(points, max_size=40))
def test_a_new_place_is_clear_of_every_other(dragged, anchors):
    cloth = Cloth(dragged)
    placed = [cloth.claim(anchor) for anchor in anchors]
    assert not any(overlap(*pair) for pair in combinations(placed, 2))
    assert not any(overlap(place, other) for place in placed for other in dragged)


def test_a_place_is_found_however_crowded_the_cloth():
    cloth = Cloth(())
    assert len({cloth.claim(ORIGIN) for _ in range(900)}) == 900


def test_a_new_thing_lands_beside_what_it_touches():
    assert math.dist(Cloth([(5000, 5000)]).claim(Point(5000, 5000)), (5000, 5000)) < 1.2 * PITCH.x


def test_nothing_moves_unasked_and_a_thing_cannot_be_dropped_on_another(gm, ana):
    before = gm.view.all(Thing)
    adds(gm, "Gull", ana)
    assert gm.view.all(Thing)[:-1] == before
    oar = thing(ana, "Oar")
    ana.does(MoveThing, thing=thing(ana, "Gull"), x=oar.x, y=oar.y)
    assert not overlap((oar.x, oar.y), (thing(ana, "Gull").x, thing(ana, "Gull").y))


def assert_nothing_is_covered(view):
    words = [thread.route.box for thread in view.all(Thread) if thread.route.width]
    things = [box for each in view.all(Thing) for box in boxes_of(each.x, each.y, each.name)]
    assert not any(layout.overlap(*pair) for pair in (*combinations(words, 2), *product(words, things)))


def test_the_words_of_threads_cover_nothing_however_crowded_and_a_new_thing_covers_none_of_them(table, gm):
    play = Play(table.state, gm.id, table.outside)
    join_all(play, [(one.id, other.id, "was lost because of it") for one, other in permutations(play.all(Thing), 2)])
    for number in range(20):
        weave(play, f"The Very Long Name of the Gull Who Came Number {number}")
    assert_nothing_is_covered(play)
    assert {bool(thread.route.width) for thread in play.all(Thread)} == {True, False}


def test_words_make_way_for_a_thing_that_is_dropped_on_them(gm):
    gm.does(MoveThing, thing=thing(gm, "Lamp"), x=9000, y=0)
    route = gm.view.get(Thread, thing(gm, "Lamp").threads[0]).route
    gm.does(MoveThing, thing=thing(gm, "The Ferryman"), x=route.x, y=route.y)
    assert thing(gm, "The Ferryman").place == (route.x, route.y)
    assert_nothing_is_covered(gm.view)


def test_a_thread_goes_round_a_thing_between_its_ends():
    left, right = Point(-PITCH.x, 0), Point(PITCH.x, 0)
    route = Router([(*left, "Oar"), (0, 0, "Rope"), (*right, "Lamp")], ()).route(left, right, "and then")
    assert curve(left, right, route.bend).midpoint.y < -MEDALLION / 2


def test_a_moved_thing_takes_the_words_of_its_threads_along(gm):
    gm.does(MoveThing, thing=thing(gm, "Oar"), x=9000, y=0)
    assert 0.25 < gm.view.get(Thread, thing(gm, "Oar").threads[0]).route.x / 9000 < 0.75

import math
from itertools import combinations
from xml.etree import ElementTree

from hypothesis import given, settings
from hypothesis import strategies as st

from everloom.common.drawing import ORIGIN, Point
from everloom.games.amber import game
from everloom.games.amber.layout import PITCH, ROOM, Cloth
from everloom.games.amber.records import Thing, Thread
from everloom.games.amber.routing import Router
from everloom.games.amber.weaving import MoveThing
from everloom.web.templating import templates
from everloom.web.ui import Room, Ui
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


def test_the_poster_is_well_formed_and_keeps_peoples_words_as_text(gm, ana):
    name = "<script>&\"'"
    adds(gm, name, ana)
    templates.learn(game)
    (poster,) = game.illustrations(ana.view)
    svg = ElementTree.fromstring(Ui(ana.view, Room()).render(poster.template))
    assert name in [title.text for title in svg.findall(".//{*}title")]
    assert not svg.findall(".//{*}script")


def test_the_words_of_threads_keep_clear_of_each_other_and_of_a_thing_between_their_ends():
    left, between, right = (Point(*Cloth(()).claim(Point(PITCH.x * column, 0))) for column in (0, 1, 2))
    router = Router(())
    one, other = (Point(route.x, route.y) for route in (router.route(left, right), router.route(right, left)))
    assert min(math.dist(one, between), math.dist(other, between), math.dist(one, other)) > 65


def test_a_moved_thing_takes_the_words_of_its_threads_along(gm):
    gm.does(MoveThing, thing=thing(gm, "Oar"), x=9000, y=0)
    assert 0.25 < gm.view.get(Thread, thing(gm, "Oar").threads[0]).route.x / 9000 < 0.75

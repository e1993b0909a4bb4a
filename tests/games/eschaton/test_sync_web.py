from itertools import combinations
from math import dist

import pytest

from everloom.games.eschaton.cast import AddAnother
from everloom.games.eschaton.sync_web import NODE, weave
from tests.games.eschaton.shortcuts import give_sync


def test_a_thread_runs_from_holder_to_target_and_apart_from_the_one_that_answers_it(mc):
    give_sync(mc, "Ash", "Bell", 3)
    give_sync(mc, "Bell", "Ash")
    web = weave(mc.view)
    (ash, bell, *_), (there, back) = web.nodes, web.threads
    assert dist(there.curve.start, ash.at) == pytest.approx(dist(there.curve.end, bell.at)) == NODE + 8
    assert (there.sync, back.sync) == (3, 1)
    assert dist(there.curve.midpoint, back.curve.midpoint) > NODE


def test_a_crowded_web_leaves_out_loose_non_players_and_keeps_the_rest_apart(mc):
    for number in range(30):
        mc.does(AddAnother, name=f"Guest {number}")
    for number in range(20):
        give_sync(mc, "Ash", f"Guest {number}")
    nodes = weave(mc.view).nodes
    assert len(nodes) == 3 + 20
    assert min(dist(one.at, other.at) for one, other in combinations(nodes, 2)) > 4 * NODE

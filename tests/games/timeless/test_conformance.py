"""The default variant is tried with every other game, in the folder above."""

import pytest

from everloom.games.timeless import game
from everloom.kernel import Request
from everloom.testing import check_game
from tests.games.timeless.shortcuts import HOSTS


@pytest.mark.parametrize(("variant", "seed"), [("d20", 201), ("ladder", 301)])
def test_campaigns_that_cross_worlds_keep_the_four_promises(variant, seed):
    choice = Request("timeless.choose_rules", {"variant": variant, "players_set_quests": True})
    used = check_game(game, others=HOSTS, games=2, seed=seed, opening=[choice], pages=False)
    assert used["timeless.cross"] and used["timeless.roll_bend"]

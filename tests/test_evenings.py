"""The play behind the docs' pictures keeps up with the games."""

import pytest

from scripts.evenings import EVENINGS


@pytest.mark.parametrize("game", EVENINGS)
def test_each_evening_can_still_be_played_and_ends_in_the_thick_of_it(server, game):
    gm, *_ = EVENINGS[game].play(server)
    assert any(line.get("style") == "talk" for line in gm.view()["log"][-12:])

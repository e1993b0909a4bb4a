from importlib.metadata import entry_points
from importlib.util import find_spec

import pytest

from everloom.installed import library
from everloom.testing import check_game

GAMES = library().games


@pytest.mark.parametrize("entry", entry_points(group="everloom.games"), ids=lambda entry: entry.name)
def test_a_game_whose_package_is_here_is_in_the_library(entry):
    if find_spec(entry.module) is None:
        pytest.skip(f"{entry.module} is not installed")
    assert GAMES[entry.name] is entry.load()


@pytest.mark.parametrize("name", GAMES)
def test_a_game_keeps_the_four_promises(name):
    game = GAMES[name]
    used = check_game(game, others=[other for other in GAMES.values() if other is not game])
    assert used.keys() >= game.actions.keys()

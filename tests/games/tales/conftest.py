"""The first ready Mystery, under way, with everyone in the Hideout.

                Body  Tech  Heart  Mind
Ana plays Maja     2     3      3     4   Investigate 1
Ben plays Olle     4     3      3     2   Tinker 1
Cleo plays Nilo    4     2      3     3   Sneak 1
"""

import pytest

from everloom.games.tales import game
from everloom.testing import Table


@pytest.fixture
def table():
    return Table(game, "Ana", "Ben", "Cleo", example=True)

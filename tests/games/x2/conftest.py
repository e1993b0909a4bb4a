"""The first ready loop, under way. Ana plays Inga Halcro and Ben plays Magnus Rendall.

stunt  skew  swerve  star  sense  shatter  survive
   -2     3       1     1      6       -1        4   Inga, who reads minds
    6    -3       2    -2      1        3        5   Magnus, who changes the weather
"""

import pytest

from everloom.games.x2 import game
from everloom.testing import Table


@pytest.fixture
def table():
    return Table(game, "Ana", "Ben", example=True)

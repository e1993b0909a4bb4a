"""The ready setting. Ana plays Odile Fenn (Grit 2, Health 6) and Ben plays Brother Tam."""

import pytest

from everloom.games.freeform import game
from everloom.testing import Table


@pytest.fixture
def table():
    return Table(game, "Ana", "Ben", example=True)

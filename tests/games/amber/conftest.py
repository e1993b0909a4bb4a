"""A tale just opened on the ready tapestry. It is the GM's turn, and she holds its seven old cards.

        physical  social  mental  endurance   starting card
Ana            5       1       1          3   Oar
Ben            1       5       2          2   Rope
Cleo           1       2       5          2   Lamp
"""

import pytest

from tests.games.amber.shortcuts import opened


@pytest.fixture
def table():
    return opened("Ana", "Ben", "Cleo")

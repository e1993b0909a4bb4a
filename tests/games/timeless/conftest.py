"""The ready campaign, which starts in the time loop with Gwen as Referee of every World.

Ana is Inga Halcro here. She was Maja among the kids, and Sergeant Okoro before that. Ben is Magnus Rendall.
"""

import pytest

from tests.games.timeless.shortcuts import campaign


@pytest.fixture
def table():
    return campaign("Ana", "Ben")

"""Fixtures: Gwen runs Heist for Ana and Ben."""

import pytest

from everloom.testing import Table
from tests.testing.heist import heist


@pytest.fixture
def table():
    return Table(heist, "Ana", "Ben")

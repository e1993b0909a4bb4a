"""Fixtures: Gwen runs Heist for Ana and Ben."""

import pytest

from everloom.testing import Table
from tests.testing.heist import heist


@pytest.fixture
def table():
    return Table(heist, "Ana", "Ben")


@pytest.fixture
def gm(table):
    return table.gm


@pytest.fixture
def ana(table):
    return table["Ana"]


@pytest.fixture
def ben(table):
    return table["Ben"]

from fractions import Fraction
from itertools import product

import pytest

from everloom.common.arranging import SetHouseRules
from everloom.games.x2.odds import Finishing, chance_to_finish, chance_to_succeed, forecast
from everloom.games.x2.tables import TWELFTH_WINS
from tests.games.x2.shortcuts import fulfil, set_continuity


def in_percent(chance):
    return round(float(chance) * 100, 1)


@pytest.mark.parametrize(
    ("continuity", "percent"), [(24, 100), (12, 100), (11, 87.1), (10, 46.9), (9, 17.0), (8, 4.5), (7, 0.9), (6, 0.1)]
)
def test_the_chance_to_survive_twelve_checks(continuity, percent):
    assert in_percent(Finishing(continuity=continuity, moments=12).figures()["finish"]) == percent


@pytest.mark.parametrize(("continuity", "twelfths"), [(7, 0), (6, 1), (5, 3), (4, 5), (3, 7), (2, 9), (1, 11), (0, 12)])
def test_the_chance_that_one_check_ends_the_loop(continuity, twelfths):
    assert 1 - chance_to_finish(continuity, 1) == Fraction(twelfths, 12)


@pytest.mark.parametrize("dice", [0, 1, 3])
@pytest.mark.parametrize("health", [-11, -6, -1, 0, 4])
def test_the_chance_of_a_roll_agrees_with_counting_every_fall_of_the_dice(dice, health):
    falls = list(product(range(1, 13), repeat=dice or 2))
    successes = sum((max(fall) if dice else min(fall)) + health > 0 for fall in falls)
    assert chance_to_succeed(dice, health) == Fraction(successes, len(falls))


def test_the_forecast_counts_only_the_checks_that_are_left(gm):
    set_continuity(gm, 11)
    assert in_percent(forecast(gm.view)) == 87.1
    gm.does(SetHouseRules, rules=[TWELFTH_WINS.key])
    assert in_percent(forecast(gm.view)) == 90.2
    fulfil(gm, 10)
    set_continuity(gm, 6)
    assert forecast(gm.view) == Fraction(11, 12)

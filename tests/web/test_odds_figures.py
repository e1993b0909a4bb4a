from fractions import Fraction
from typing import Annotated, ClassVar

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from everloom import dice
from everloom.kernel import Chances, Number, Refusal
from everloom.web.odds_figures import MOST_COLUMNS, compare, sweep


@pytest.mark.parametrize("typed", [["2d6"], ["5"], ["d66", "4dF"], ["30d20", "1d4"], ["3d6!"], ["1d100*1000000-9"]])
def test_a_chart_accounts_for_every_total_in_a_bounded_number_of_columns(typed):
    compared = compare(typed, None)
    assert len(compared.exactly.columns) <= MOST_COLUMNS
    assert compared.exactly.ticks
    for exactly, at_least in zip(compared.exactly.series, compared.at_least.series, strict=True):
        assert sum(point.percent for point in exactly.points) == pytest.approx(100)
        assert max(point.percent for point in exactly.points) <= compared.exactly.top
        assert at_least.points[0].text == "100%"


def test_a_mistake_is_shown_at_its_place_and_the_other_dice_keep_their_odds():
    compared = compare(["1d4+" * 6 + "6d6>5" + "+1" * 10, "1d8", "2d6+"], None)
    assert compared.mistakes[0][1:] == ("…d4+1d4+1d4+6d6", ">", "5+1+1+1+1+1+1+…")
    assert compared.mistakes[2][1:] == ("2d6+", " ", "")
    assert [(each.number, each.name) for each in compared.summaries] == [(1, "1d8")]


def test_dice_are_held_to_the_servers_budget():
    assert dice.odds("100d100").highest == 10_000
    assert "too much work" in compare(["100d100"], None).mistakes[0].sentence


class Halving(Chances):
    outcomes: ClassVar = {"heads": "All heads"}

    coins: Annotated[int, Number("Coins", -99, 999)]

    def figures(self):
        if self.coins < 0:
            raise Refusal("There are no such coins.")
        return {"heads": Fraction(1, 2**self.coins)}


def test_a_chart_has_a_gap_where_a_game_has_no_answer():
    swept = sweep(Halving(coins=-1), "coins", "Coins", -1, 2)
    assert [point and point.text for point in swept.chart.series[0].points] == [None, "100%", "50.00%", "25.00%"]
    assert swept.refusal == "There are no such coins."


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(-99, 200), min_size=3, max_size=3).map(sorted))
def test_a_long_range_is_charted_in_a_stretch_that_holds_the_number_given(numbers):
    least, now, most = numbers
    chart = sweep(Halving(coins=now), "coins", "Coins", least, most).chart
    assert chart.columns[chart.marked] == str(now)
    assert least <= int(chart.columns[0]) <= int(chart.columns[-1]) <= most
    assert len(chart.columns) == min(31, most - least + 1)

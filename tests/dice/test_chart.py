from fractions import Fraction

import pytest

from everloom.dice import bands, odds, percent


def test_each_total_has_a_row_when_they_fit():
    assert bands([odds("1d2*10"), odds("1d2")], 4) == [(1, 1), (2, 2), (10, 10), (20, 20)]


def test_a_faint_tail_is_one_row():
    assert bands([odds("1d2!", depth=20)], 14) == [*((total, total) for total in range(1, 22, 2)), (22, 42)]


def test_many_totals_are_put_in_round_bands():
    assert bands([odds("d%")], 13) == [(low, low + 9) for low in range(1, 100, 10)]


@pytest.mark.parametrize("most", [4, 7, 40])
@pytest.mark.parametrize("texts", [["100d6"], ["3d6!"], ["d%*d%", "-20d6"], ["40d6kh1", "1d1000*1000000"]])
def test_bands_hold_every_total_once(texts, most):
    compared = [odds(text) for text in texts]
    rows = bands(compared, most)
    assert len(rows) <= most
    assert [sum(exact.between(*row) for row in rows) for exact in compared] == [1] * len(texts)


def test_a_percentage_never_hides_a_small_chance():
    chances = [0, Fraction(1, 10**9), Fraction(1, 216), Fraction(2, 3), 1 - Fraction(1, 10**9), 1]
    assert [percent(Fraction(each)) for each in chances] == ["0%", "<0.01%", "0.46%", "66.67%", ">99.99%", "100%"]

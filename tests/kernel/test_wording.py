from fractions import Fraction

from everloom.kernel import counted, listed, percent, signed


def test_counts_lists_and_signs_read_as_a_sentence_needs():
    assert [counted(count, "die", "dice") for count in (0, 1, 2)] == ["0 dice", "1 die", "2 dice"]
    assert [listed("abc"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert [signed(number) for number in (-1, 0, 2)] == ["−1", "+0", "+2"]


def test_neither_a_risk_nor_a_hope_is_rounded_away():
    chances = (Fraction(thousandths, 1000) for thousandths in (0, 1, 500, 999, 1000))
    assert [percent(chance) for chance in chances] == ["0%", "under 1%", "50%", "over 99%", "100%"]

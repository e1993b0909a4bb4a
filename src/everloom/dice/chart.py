"""The rows of a chart of odds, for whatever draws one."""

from collections.abc import Sequence
from fractions import Fraction

from everloom.dice.distribution import Odds

_FAINT = Fraction(1, 2_000), Fraction(1, 400)


def bands(compared: Sequence[Odds], most: int) -> list[tuple[int, int]]:
    """Runs of totals, low and high included, that cover all these odds in at most `most` rows (4 or more).

    Each total has its own row if they fit. If not, each faint tail is one row, and the rest are equally wide.
    """
    totals = set().union(*compared)
    if len(totals) <= most:
        return [(total, total) for total in sorted(totals)]
    lowest, highest = min(totals), max(totals)
    for faint in _FAINT:
        low = min(each.quantile(faint) for each in compared)
        high = max(each.quantile(1 - faint) for each in compared)
        seen = [total for total in totals if low <= total <= high]
        if len(seen) <= most - 2:
            rows = [(total, total) for total in sorted(seen)]
            break
    else:
        width = _round_width(-(-(high - low + 1) // (most - 3)))
        starts = range(low - (low - 1) % width, high + 1, width)
        rows = [(max(start, lowest), min(start + width - 1, highest)) for start in starts]
    tails = (lowest, rows[0][0] - 1), (rows[-1][1] + 1, highest)
    return [(start, end) for start, end in (tails[0], *rows, tails[1]) if start <= end]


def _round_width(least: int) -> int:
    tens: int = 10 ** (len(str(least)) - 1)
    return next(lead * tens for lead in (1, 2, 3, 4, 5, 10) if lead * tens >= least)


def percent(chance: Fraction) -> str:
    """To two places, and never rounding the possible to 0% or the uncertain to 100%."""
    hundredths = (chance * 20_000 + 1) // 2
    if chance.denominator == 1:
        return f"{chance * 100}%"
    if hundredths in (0, 10_000):
        return ">99.99%" if hundredths else "<0.01%"
    return f"{hundredths / 100:.2f}%"

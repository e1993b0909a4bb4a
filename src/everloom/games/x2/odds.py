"""Exact chances: of a roll, and of the loop holding to the end."""

from fractions import Fraction
from functools import cache
from typing import Annotated, ClassVar

from everloom.games.x2.records import continuity, fulfilled
from everloom.games.x2.tables import MOMENTS, STARTING_CONTINUITY, TWELFTH_WINS
from everloom.kernel import Chances, Number, View


def check_loss(points: int, die: int) -> int:
    return max(0, die - points)


@cache
def chance_to_finish(points: int, checks: int) -> Fraction:
    """The chance that some Continuity is left after so many Moment checks, if nobody spends or gains any."""
    if points <= 0:
        return Fraction(0)
    if checks == 0 or points >= 12:
        return Fraction(1)
    return sum(chance_to_finish(points - check_loss(points, die), checks - 1) for die in range(1, 13)) / Fraction(12)


def forecast(view: View, change: int = 0) -> Fraction:
    """The chance to finish from what the players know, after a change in Continuity."""
    checks = MOMENTS - len(fulfilled(view)) - view.plays_with(TWELFTH_WINS)
    return chance_to_finish(continuity(view) + change, max(0, checks))


def chance_to_succeed(dice: int, health: int) -> Fraction:
    one_fails = Fraction(min(12, max(0, -health)), 12)
    return 1 - one_fails**dice if dice else (1 - one_fails) ** 2


def strain(points: int) -> str:
    return "Holding" if points >= 12 else "Fraying" if points >= 7 else "Breaking"


class Finishing(Chances):
    """The chance that the loop holds through the Moments that are left, if nobody spends again."""

    title = "The Continuity cliff"
    outcomes: ClassVar = {"finish": "The loop is completed"}

    continuity: Annotated[int, Number("Continuity", 0, 999)] = STARTING_CONTINUITY
    moments: Annotated[int, Number("Moments left", 0, MOMENTS)] = MOMENTS

    def figures(self) -> dict[str, Fraction]:
        return {"finish": chance_to_finish(self.continuity, self.moments)}

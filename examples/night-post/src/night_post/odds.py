"""Exact chances."""

from fractions import Fraction
from typing import Annotated, ClassVar

from everloom import odds
from everloom.kernel import Chances, Number

ARRIVES_ON = 5


def chance_to_arrive(dice: int) -> Fraction:
    return odds(f"{dice}d6kh1").at_least(ARRIVES_ON)


class Arriving(Chances):
    """The chance that a courier gets there without asking the way."""

    title = "Through the dark"
    outcomes: ClassVar = {"arrives": "The letter arrives"}

    dice: Annotated[int, Number("Dice", 1, 6)] = 2

    def figures(self) -> dict[str, Fraction]:
        return {"arrives": chance_to_arrive(self.dice)}

"""What this game's templates can use, as `x2`."""

from math import cos, pi, sin

from everloom.games.x2 import abilities
from everloom.games.x2.building import is_building, owe_a_moment
from everloom.games.x2.characters import blanks, lines_on, my_sheets
from everloom.games.x2.odds import forecast, strain
from everloom.games.x2.pending import Foretold, Paradox, Power, Sealed, SealedTruth, is_asleep
from everloom.games.x2.records import (
    Character,
    Continuity,
    Loop,
    Moment,
    Npc,
    Place,
    character_of,
    continuity,
    fulfilled,
    vows,
)
from everloom.games.x2.tables import ABILITIES, PARADOXES, STAT_NAMES, STATS
from everloom.kernel import View

__all__ = [
    "PARADOXES",
    "STATS",
    "STAT_NAMES",
    "Character",
    "Continuity",
    "Foretold",
    "Loop",
    "Moment",
    "Npc",
    "Paradox",
    "Place",
    "Power",
    "Sealed",
    "SealedTruth",
    "blanks",
    "character_of",
    "continuity",
    "forecast",
    "fulfilled",
    "is_asleep",
    "is_building",
    "lines_on",
    "my_sheets",
    "owe_a_moment",
    "strain",
    "vows",
]

SPENDS = ("reroll", "rewind", "heal_stat", "gain_charges", "remember", "raise_maximum", "foretell")
ABILITY = {ability.id: ability for ability in ABILITIES}


def ability_action(view: View, character: Character) -> str:
    return next(
        name
        for name, action in view.game.actions.items()
        if issubclass(action, abilities.UseAbility) and action.ability == character.ability
    )


def on_dial(hour: float, radius: float) -> tuple[float, float]:
    """A point on a clock face whose middle is the origin."""
    angle = hour * pi / 6
    return round(radius * sin(angle), 1), round(-radius * cos(angle), 1)

"""What a campaign that passes through this table can do at it. With no rules to land in, it is all words."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from everloom.games.freeform import records
from everloom.games.freeform.records import SavedRoll, lines_on, sheets
from everloom.kernel import EVERYONE, Play, View
from everloom.kernel.hosting import Ability, Cost, Effect, Fate, Host, Life, Size

FATES: dict[str, Fate] = {"playing": "playing", "away": "dispersed", "gone": "lost"}


class FreeformHost(Host):
    def lives(self, view: View) -> Iterator[Life]:
        for sheet in sheets(view, "playing", "away", "gone"):
            citable = (*lines_on(view, sheet.id, records.Ability), *lines_on(view, sheet.id, SavedRoll))
            abilities = tuple(Ability(line.id, line.name) for line in citable)
            yield Life(sheet.id, sheet.seat, sheet.name, sheet.description, abilities, FATES[sheet.standing])

    def effects(self, view: View, life: Life) -> Iterator[Effect]:
        if life.fate == "playing":
            land = partial(_tell, f"The world gives way to {life.name}")
            for size in get_args(Size):
                yield Effect(size, f"A {size} change, in the table’s own words", size, land, worded=True)

    def costs(self, view: View, life: Life) -> Iterator[Cost]:
        if life.fate == "playing":
            own, close = (
                partial(_tell, f"{life.name} pays for it"),
                partial(_tell, f"Someone close to {life.name} pays"),
            )
            yield Cost("setback", f"A setback for {life.name}", "character", own, worded=True)
            yield Cost("mortal", "Someone close pays", "mortal", close, worded=True)

    def lose(self, play: Play, life: Life) -> None:
        play.change(play.get(records.Sheet, life.id), standing="gone")


def _tell(what: str, play: Play, words: str) -> None:
    play.say(EVERYONE, f"{what}: {words}")

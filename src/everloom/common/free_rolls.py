"""Dice outside any game's rules: in the open, for the GM's eyes, or blind."""

from typing import Annotated

from everloom import dice
from everloom.kernel import (
    EVERYONE,
    GM,
    Action,
    Choice,
    Die,
    Pick,
    Play,
    Preview,
    Record,
    Refusal,
    Text,
    Throw,
    View,
    only,
)

SEEN_BY = {"table": "Everyone", "gm": "Me and the GM", "blind": "The GM alone, not even me"}
MOST_DICE_SHOWN = 100
MOST_HIDDEN_ROLLS = 20
"""How many of one person's hidden rolls can still be revealed. Older ones stay in the story, unrevealed."""


class HiddenRoll(Record, tag="hidden_roll"):
    roller: str
    throw: Throw

    @property
    def label(self) -> str:
        return f"{self.throw.why}: {self.throw.result}"


def throw(play: Play, expression: str, *, secret: bool = False) -> Throw:
    """Roll what someone typed."""
    try:
        rolled = dice.roll(expression, lambda count, sides: play.roll(count, sides, expression, secret=secret))
    except dice.DiceError as error:
        raise Refusal(str(error), field="dice") from None
    shown = tuple(Die(die.sides, die.face, die.kept) for die in rolled.dice[:MOST_DICE_SHOWN])
    more = len(rolled.dice) - len(shown)
    return Throw(expression.strip(), shown, str(rolled.total), f"with {more:,} more dice" if more else "")


class Roll(Action):
    """Roll any dice, outside the game's rules."""

    label = "Roll dice"
    menu = "Talk and dice"
    aside = True

    dice: Annotated[str, Text("Dice", example="2d6+1", most=1000)]
    seen_by: Annotated[str, Choice("Who sees it", SEEN_BY)] = "table"

    def preview(self, view: View) -> Preview:
        """How it is read, and its exact odds if they are cheap enough to work out between other tables' actions."""
        try:
            odds = dice.odds(self.dice, budget=dice.SERVER_BUDGET)
        except dice.DiceError as error:
            return Preview(warning=str(error))
        reach = f"{odds.lowest:,} or more" if odds.cut_at else f"{odds.lowest:,} to {odds.highest:,}"
        return Preview(f"{odds.reading}: {reach}.", f"{float(odds.mean):,.1f} on average")

    def perform(self, play: Play) -> None:
        blind, name = self.seen_by == "blind", play.name(play.me)
        thrown = throw(play, self.dice, secret=blind)
        if self.seen_by == "table":
            play.say(EVERYONE, f"{name} rolls", throw=thrown)
            return
        audience = only(GM) if blind else only(GM, play.me)
        play.say(audience, f"{name} rolls {'blind' if blind else 'in secret'}", throw=thrown)
        if blind and not play.is_gm:
            play.say(only(play.me), f"You roll {thrown.why} blind. Only the GM sees the dice.", style="note")
        play.add(HiddenRoll(roller=play.me, throw=thrown), audience)
        alike = [roll for roll in play.all(HiddenRoll) if roll.roller == play.me]
        play.remove(*alike[:-MOST_HIDDEN_ROLLS])


class RevealRoll(Action):
    """Show everyone a roll that was made in secret."""

    label = "Reveal a roll"
    menu = "Talk and dice"
    aside = True

    roll: Annotated[str, Pick("Which roll", lambda view: view.all(HiddenRoll), none="You know of no hidden roll.")]

    def perform(self, play: Play) -> None:
        roll = play.get(HiddenRoll, self.roll)
        play.remove(roll)
        play.disclose()
        play.say(EVERYONE, f"Revealed: {play.name(roll.roller)} had rolled", throw=roll.throw)

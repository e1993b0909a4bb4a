"""Dice outside any game's rules: in the open, for the GM's eyes, or blind."""

from typing import Annotated

from everloom import dice
from everloom.dice.reading import in_words
from everloom.dice.tree import D66, FUDGE, Expression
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
BUTTON_BUDGET = dice.SERVER_BUDGET // 10
"""Odds on a button are worked out between other tables' actions, and as fast as someone types."""
MOST_DICE_SHOWN = 100
MOST_HIDDEN_ROLLS = 20
"""How many of one person's hidden rolls can still be revealed. Older ones stay in the story, unrevealed."""


class HiddenRoll(Record, tag="hidden_roll"):
    roller: str
    throw: Throw

    @property
    def label(self) -> str:
        return f"{self.throw.why}: {self.throw.result}"


def throw(play: Play, expression: str, *, secret: bool = False, explain: bool = False, field: str = "dice") -> Throw:
    """Roll what someone typed. With `explain`, dice that are not simply added up come with how they were read."""
    try:
        read = dice.parse(expression)
        rolled = dice.roll(expression, lambda count, sides: play.roll(count, sides, _why(read, sides), secret=secret))
    except dice.DiceError as error:
        raise Refusal(str(error), field=field) from None
    shown = tuple(
        Die(die.sides, die.face, die.kept and die.success is not False) for die in rolled.dice[:MOST_DICE_SHOWN]
    )
    plain = not any(pool.modifiers or pool.success is not None for pool in read.pools)
    notes = [rolled.reading] if explain and not plain else []
    if more := len(rolled.dice) - len(shown):
        notes.append(f"with {more:,} more dice")
    return Throw(expression.strip(), shown, str(rolled.total), ", ".join(notes))


def _why(expression: Expression, sides: int) -> str:
    """What someone with real dice is told, when asked for dice of so many sides."""
    faces = [pool.faces for pool in expression.pools]
    if sides == 3 and FUDGE in faces:
        return f"{expression.text}: on a Fudge die, minus is 1, blank is 2 and plus is 3"
    if sides == 6 and D66 in faces:
        return f"{expression.text}: for each d66, the tens and then the units"
    return expression.text


def reach(odds: dice.Odds, shift: int = 0) -> str:
    """Such as ": 2 to 12". Where explosions were cut short, either end may be only where the cut fell."""
    return "" if odds.cut_at else f": {odds.lowest + shift:,} to {odds.highest + shift:,}"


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
            read = dice.parse(self.dice)
        except dice.DiceError as error:
            return Preview(warning=str(error))
        try:
            odds = dice.odds(self.dice, budget=BUTTON_BUDGET)
        except dice.DiceError:
            return Preview(f"{in_words(read.root)}. It can be rolled, but its odds would take too long to work out.")
        return Preview(f"{odds.reading}{reach(odds)}.", f"{float(odds.mean):z,.1f} on average")

    def perform(self, play: Play, field: str = "dice") -> None:
        blind, name = self.seen_by == "blind", play.name(play.me)
        thrown = throw(play, self.dice, secret=blind, explain=True, field=field)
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

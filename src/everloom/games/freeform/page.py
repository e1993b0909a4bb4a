"""What this game's templates can use, as `freeform`."""

from everloom.games.freeform.playing import formula_of
from everloom.games.freeform.records import (
    Ability,
    Field,
    InHand,
    Premise,
    SavedRoll,
    Sheet,
    Track,
    character_of,
    lines_on,
    sheets,
)
from everloom.kernel import Refusal, View

__all__ = ["Ability", "Field", "Premise", "SavedRoll", "Sheet", "Track", "lines_on", "sheets"]


def in_hand(view: View) -> Sheet | None:
    """The sheet that this seat has before it."""
    if not view.is_gm:
        return character_of(view, view.me)
    return view.find(Sheet, view.one(InHand).sheet) or next(iter(sheets(view, "gm") or view.all(Sheet)), None)


def on_button(view: View, roll: SavedRoll) -> tuple[str, str]:
    """A saved roll's dice as they stand, and its odds."""
    try:
        formula = formula_of(view, roll)
    except Refusal:
        return roll.dice, "needs mending"
    return formula.dice, formula.odds()


def whose(view: View, sheet: Sheet) -> str:
    if sheet.standing == "gm":
        return "Hidden" if view.is_secret(sheet) else "On the table"
    if sheet.standing == "ready":
        return "Waiting for a player"
    return view.name(sheet.seat) + {"away": " · out for now", "gone": " · gone"}.get(sheet.standing, "")

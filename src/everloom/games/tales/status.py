"""Whose move it is, while no question is open."""

from everloom.games.tales.calling import still_to_act
from everloom.games.tales.experience import spenders
from everloom.games.tales.mystery import act_title, stage
from everloom.games.tales.pool import names
from everloom.games.tales.records import Kid, Trouble, kid_of
from everloom.games.tales.trouble import round_of
from everloom.kernel import GM, Status, View


def whose_move(view: View) -> Status:
    mine = kid_of(view, view.me)
    if view.me and not view.is_gm and not mine:
        return Status("You: make a kid, or take a ready one", mine=True)
    if spending := spenders(view):
        if mine in spending:
            return Status("You: spend your XP before play begins, or save it", mine=True)
        if view.is_gm:
            return Status(f"You: let {names(spending)} spend XP, then begin play", mine=True)
        return Status(f"{names(spending)} may spend XP before play begins.")
    if trouble := view.first(Trouble):
        return _in_trouble(view, trouble, mine)
    match stage(view):
        case "preparing" if view.is_gm:
            return Status("You: prepare a Mystery, then begin it", mine=True)
        case "preparing":
            return Status(f"Make your kids. {view.name(GM)} begins the Mystery when all are ready.")
        case "solved" if view.is_gm:
            return Status("You: end the session, or prepare the next Mystery", mine=True)
        case "solved":
            return Status("The Mystery is over. Everyday life goes on.")
        case _ if view.is_gm:
            return Status("You: set the scene, show clues and call for rolls", mine=True)
        case act:
            return Status("Say what you do." if mine else f"{act_title(act)}.")


def _in_trouble(view: View, trouble: Trouble, mine: Kid | None) -> Status:
    waiting = still_to_act(view)
    if mine in waiting:
        return Status("You: roll against the countdown, or wait to help a friend", mine=True)
    if waiting:
        return Status(f"{round_of(trouble)}: waiting for {names(waiting)} to roll or help")
    return Status(f"{'You:' if view.is_gm else f'Waiting for {view.name(GM)} to'} end the round", mine=view.is_gm)

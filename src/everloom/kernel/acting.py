"""From a request to a commit, or to a refusal that leaves nothing behind."""

from typing import Any

from msgspec import Struct

from everloom.kernel.actions import offer, out_of_reach
from everloom.kernel.audience import GM
from everloom.kernel.commit import Commit
from everloom.kernel.game import HouseRule
from everloom.kernel.play import Outside, Play
from everloom.kernel.records import World
from everloom.kernel.refusal import Refusal
from everloom.kernel.state import State
from everloom.kernel.view import View

REAL_DICE = HouseRule("real_dice", "Real dice", "Roll your own dice, and type in what they show.")


class Request(Struct, frozen=True, forbid_unknown_fields=True):
    action: str
    args: dict[str, Any] = {}
    request_id: str = ""
    """Chosen by the sender. A request that comes again with the same id is applied once."""
    dice: list[int] | None = None
    """The faces of real dice, in the order in which the action asks for them."""
    world: str = ""
    """The world that the sender was looking at."""


def act(state: State, seat: str, request: Request, outside: Outside) -> Commit:
    view = View(state, seat)
    if request.world not in ("", view.world):
        meant = view.find(World, request.world)
        raise out_of_reach(meant) if meant else Refusal("That was meant for a world that is not in this campaign.")
    if request.dice is not None and not view.plays_with(REAL_DICE):
        raise Refusal("This table does not use real dice. The house rules can change that.")
    taken = offer(view, request.action, request.args.get("prompt"), request.args)
    action = taken.fill(request.args)

    play = Play(state, seat, outside, world=view.world, by_hand=request.dice)
    play.reads = view.reads
    if prompt := taken.prompt:
        if prompt.asked not in (seat, GM):
            play.say(
                play.audience(prompt),
                f"{play.name(seat)} answers for {play.name(prompt.asked)}.",
                style="note",
            )
        play.remove(prompt)
        play = play.answering(prompt)
    action.perform(play)
    return play.commit(
        request.action,
        label="" if action.aside else action.label,
        final=action.final,
        anonymous=action.anonymous,
        args=request.args,
        request=request_key(seat, request, anonymous=action.anonymous),
    )


def request_key(seat: str, request: Request, *, anonymous: bool = False) -> str:
    """What makes a request the same as an earlier one. Seats cannot collide, unless nobody may know the seat."""
    return request.request_id and f"{'' if anonymous else seat}/{request.request_id}"

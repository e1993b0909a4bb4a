"""The one line that always says whose move it is."""

from everloom.common.scenes import Session
from everloom.kernel import Status, View, listed


def whose_move(view: View) -> Status:
    if view.campaign.paused:
        return Status("The table is paused.")
    if view.here.frozen:
        return Status("No time passes here until someone returns.")
    prompts = view.prompts()
    urgent = [prompt for prompt in prompts if prompt.urgent]
    if mine := next(filter(view.is_asked, urgent), None):
        return Status(f"You: {mine.question(view)}", mine=True)
    if urgent:
        question = urgent[0].question(view)
        owing = dict.fromkeys(view.name(prompt.asked) for prompt in urgent if prompt.question(view) == question)
        return Status(f"Waiting for {listed(owing)} to {question}")
    if not view.here.ended and not view.one(Session).running:
        return Status("You: start the next session", mine=True) if view.is_gm else Status("Between sessions.")
    status = Status("The story has ended.") if view.here.ended and not view.game.has_ending else view.game.status(view)
    if not status.mine and (mine := next(filter(view.is_asked, prompts), None)):
        return Status(f"When you are ready: {mine.question(view)}", mine=True)
    return status

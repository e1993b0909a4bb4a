"""Pausing, lines and veils. Nobody is named for using them, on a page or in the store."""

from typing import Annotated

from everloom.kernel import EVERYONE, GM, Action, Choice, Pick, Play, Record, Refusal, Text, View

TOPIC = Text("What", most=200, example="Harm to animals")
BOUNDARIES = {"line": "A line: it is not in our story", "veil": "A veil: it may happen, but off screen"}


class Boundary(Record, tag="boundary"):
    campaign_wide = True

    sort: str
    topic: Annotated[str, TOPIC]

    @property
    def label(self) -> str:
        return self.topic


class Pause(Action):
    """Stop the game at once. Nobody learns who asked, and no reason is owed."""

    label = "Pause the table"
    aside = anonymous = True
    likelihood = 0.1

    def perform(self, play: Play) -> None:
        if not play.campaign.paused:
            play.change(play.campaign, paused=True)
            play.say(EVERYONE, "Someone has paused the table.", style="note", everywhere=True)


class Resume(Action):
    """Go on, once everyone is ready."""

    label = "Resume play"
    aside = anonymous = True
    likelihood = 20

    @classmethod
    def allow(cls, view: View) -> None:
        if not view.campaign.paused:
            raise Refusal("The table is not paused.")

    def perform(self, play: Play) -> None:
        play.change(play.campaign, paused=False)
        play.say(EVERYONE, "Play resumes.", style="note", everywhere=True)


class SetBoundary(Action):
    """Name something to keep out of the story, or off screen. Nobody learns who added it."""

    label = "Add a line or veil"
    aside = anonymous = True

    topic: Annotated[str, TOPIC]
    sort: Annotated[str, Choice("It is", BOUNDARIES)] = "line"

    def perform(self, play: Play) -> None:
        play.add(Boundary(sort=self.sort, topic=self.topic), EVERYONE)
        play.say(EVERYONE, f"A {self.sort} is drawn: {self.topic}", style="note", everywhere=True)


class LiftBoundary(Action):
    """Take a line or veil off the list, once the whole table has agreed to."""

    label = "Lift a line or veil"
    by = GM
    aside = grave = True

    boundary: Annotated[str, Pick("Which", lambda view: view.all(Boundary))]

    def perform(self, play: Play) -> None:
        boundary = play.get(Boundary, self.boundary)
        play.remove(boundary)
        play.say(EVERYONE, f"A {boundary.sort} is lifted: {boundary.topic}", style="note", everywhere=True)

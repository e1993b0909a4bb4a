"""Pausing, lines and veils, and erasing a text. Nobody is named for using them, on a page or in the store."""

from collections.abc import Iterator
from typing import Annotated

from everloom.kernel import EVERYONE, GM, Action, Choice, Option, Pick, Play, Record, Refusal, Seat, Text, View
from everloom.kernel.fields import inputs

TOPIC = Text("What", most=200, example="Harm to animals")
BOUNDARIES = {"line": "A line: it is not in our story", "veil": "A veil: it may happen, but off screen"}
ERASE, ERASED = "erase", "[erased]"
EXCERPT = 50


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


def _excerpt(text: str) -> str:
    words = " ".join(text[: 2 * EXCERPT].split())
    return words if len(words) <= EXCERPT else words[: EXCERPT - 1] + "…"


def erasable(view: View) -> Iterator[Option]:
    """The latest lines, newest first, then what is written on records.

    Only the history knows who wrote on a record, so a player is offered just their own name, and pastes the rest.
    """
    is_gm, me = view.is_gm, view.get(Seat, view.me)
    has_namesake = any(seat.name == me.name and seat.id != me.id for seat in view.all(Seat))
    for line in reversed(view.log()):
        is_mine = not has_namesake and f"{line.speaker} to ".startswith(f"{me.name} to ")
        text = f"{line.text} {line.throw.why}" if line.throw else line.text
        if (is_gm or is_mine) and ERASED not in (line.text, line.throw and line.throw.why):
            yield Option(line.id, _excerpt(f"{line.speaker}: {text}" if line.speaker else text))
    for record in view.everything() if is_gm else [me]:
        for member, field, _, _ in inputs(type(record)).values():
            words = getattr(record, member)
            if isinstance(field, Text) and isinstance(words, str) and words.strip() not in ("", ERASED):
                yield Option(f"{record.id}.{member}", f"{field.label}: {_excerpt(words)}")


class Erase(Action):
    """Take words out of the story, the saved game, and every later backup and export, for good. You can erase your
    own, and the GM anything that they can see. Nobody is named."""

    label = "Erase a text"
    aside = anonymous = grave = True
    likelihood = 0.02

    which: Annotated[str, Pick("Which text", erasable)] = ""
    words: Annotated[
        str, Text("Or one that is not listed", long=True, hint="Paste the whole of it, from the chronicle if need be.")
    ] = ""

    def perform(self, play: Play) -> None:
        """The rules cannot reach the history. Whoever keeps it does the erasing, as they store this commit."""
        if bool(self.which) == bool(self.words):
            raise Refusal("Pick a text or paste one, but not both.", field="which")

"""All that there is to know about a night."""

from typing import Annotated

from everloom.kernel import Number, Prompt, Record, Text, View

NAME = Text("Name", most=60, example="Bramble the hedgehog")
KNACK = Text("Knack", most=100, example="Rolls downhill very fast")
TO = Text("Addressed to", most=100, example="the miller’s widow")
WORDS = Text("What it says", example="It was I who fixed your gate.")


class Night(Record, tag="night_post.night"):
    hours: Annotated[int, Number("Hours until dawn", 1, 12)] = 6


class Courier(Record, tag="night_post.courier"):
    seat: str
    name: Annotated[str, NAME]
    knack: Annotated[str, KNACK]
    crumbs: Annotated[int, Number("Crumbs", 0, 99)] = 1

    @property
    def label(self) -> str:
        return self.name


class Letter(Record, tag="night_post.letter"):
    """The envelope, which everyone sees."""

    to: Annotated[str, TO]
    delivered: bool = False

    @property
    def label(self) -> str:
        return self.to


class Contents(Record, tag="night_post.contents"):
    """What is inside, which only the Postmaster knows until it arrives."""

    letter: str
    words: Annotated[str, WORDS]


class Astray(Prompt, tag="night_post.astray"):
    letter: str

    def question(self, view: View) -> str:
        return "find the way"


def courier_of(view: View, seat: str) -> Courier | None:
    return next((courier for courier in view.all(Courier) if courier.seat == seat), None)


def contents_of(view: View, letter: Letter) -> Contents | None:
    return next((contents for contents in view.all(Contents) if contents.letter == letter.id), None)


def in_the_bag(view: View) -> list[Letter]:
    carried = {prompt.letter for prompt in view.all(Astray)}
    return [letter for letter in view.all(Letter) if not letter.delivered and letter.id not in carried]

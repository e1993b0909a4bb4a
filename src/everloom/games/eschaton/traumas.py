"""A trauma's life: proposed, marked, used against its bearer, worsened, and struck out."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any

from everloom.games.eschaton.matters import Aimed, InTheStory, Matter, anyone_but, put, quoted, tidy
from everloom.games.eschaton.records import (
    TRAUMA,
    Another,
    Trauma,
    character_of,
    is_present,
    name_of,
    open_traumas,
    playing,
    present,
    speaks_for,
    voice,
)
from everloom.games.eschaton.sync import held, spend_sync
from everloom.kernel import (
    EVERYONE,
    GM,
    Action,
    Answer,
    Choice,
    Flag,
    Option,
    Pick,
    Play,
    Prompt,
    Refusal,
    Text,
    View,
)

VEILED = "Something unspoken"


def mark_trauma(play: Play, bearer: str, text: str) -> None:
    play.add(Trauma(bearer=bearer, text=text), EVERYONE)
    play.say(EVERYONE, quoted(f"{name_of(play, bearer)} marks a trauma", text))


def strike_out(play: Play, trauma: Trauma) -> None:
    play.change(trauma, is_scar=True, worsened=False, pressed=False)
    play.say(EVERYONE, f"{name_of(play, trauma.bearer)} strikes out “{trauma.text}”. It is a scar now.")
    tidy(play)


def erase(play: Play, trauma: Trauma) -> None:
    play.remove(trauma)
    play.say(EVERYONE, f"{name_of(play, trauma.bearer)} is free of “{trauma.text}”. Not even a scar is left.")
    tidy(play)


def reopen(play: Play, scar: Trauma) -> None:
    play.change(scar, is_scar=False)
    play.say(EVERYONE, quoted(f"{name_of(play, scar.bearer)}’s scar opens again", scar.text))
    tidy(play)


def wound(play: Play, bearer: str, by: str = "", words: str = "") -> None:
    """Whoever inflicts a trauma proposes its words, and its bearer has the last word. With no `by`, it is the MC."""
    is_own = voice(play, bearer) == (voice(play, by) if by else GM)
    if words and is_own:
        mark_trauma(play, bearer, words)
    elif words or is_own or not by:
        put(play, Wounded(who=bearer, words=words))
    else:
        put(play, Wounding(who=by, other=bearer))


class Wounding(Matter, tag="eschaton.wounding"):
    def question(self, view: View) -> str:
        return f"propose a trauma for {name_of(view, self.other)}"

    def detail(self, view: View) -> str:
        return "{} has wounded {}. What does it leave?".format(*self.names(view))

    def cancelled(self, play: Play) -> None:
        put(play, Wounded(who=self.other))


class ProposeTrauma(Answer):
    """A few words will do, and they may put it in others. Leave it empty to let them choose."""

    label = "Propose a trauma"
    answers = Wounding

    words: Annotated[str, TRAUMA] = ""

    def perform(self, play: Play) -> None:
        put(play, Wounded(who=play.prompt(Wounding).other, words=self.words))


class Wounded(Matter, tag="eschaton.wounded"):
    refusable = True

    words: Annotated[str, TRAUMA] = ""

    def question(self, view: View) -> str:
        return f"mark {name_of(view, self.who)}’s trauma"

    def detail(self, view: View) -> str:
        return quoted(f"{name_of(view, self.who)} takes a trauma", self.words)


class AcceptTrauma(Answer):
    """Mark the trauma in the words that were proposed."""

    label = "Mark it"
    answers = Wounded

    @classmethod
    def allow(cls, view: View) -> None:
        if not view.prompt(Wounded).words:
            raise Refusal("Nobody has put it into words yet.")

    def perform(self, play: Play) -> None:
        prompt = play.prompt(Wounded)
        mark_trauma(play, prompt.who, prompt.words)


class WordTrauma(Answer):
    """Write it as you want to play it. Leave it empty to keep it behind a veil: it counts all the same."""

    label = "Word it myself"
    answers = Wounded

    words: Annotated[str, TRAUMA] = ""

    @classmethod
    def initial(cls, view: View, given: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"words": view.prompt(Wounded).words}

    def perform(self, play: Play) -> None:
        mark_trauma(play, play.prompt(Wounded).who, self.words or VEILED)


class Opening(Matter, tag="eschaton.opening"):
    """The chance, after traumatizing someone, to spend a sync on one more trauma."""

    personal = ends_with_scene = True
    urgent = False

    def question(self, view: View) -> str:
        return f"say whether to spend a sync on wounding {name_of(view, self.other)} further"

    def detail(self, view: View) -> str:
        who, other = self.names(view)
        return f"{who} can spend a sync to give {other} a trauma on top of this."


def offer_to_deepen(play: Play, by: str, victim: str) -> None:
    if held(play, by, victim):
        put(play, Opening(who=by, other=victim))


class Deepen(Answer):
    """Whatever the dice said, spend one sync and your victim marks one more trauma."""

    label = "Cut deeper"
    answers = Opening

    spend: Annotated[bool, Flag("Spend a sync")]

    @classmethod
    def not_asked(cls, view: View, prompt: Prompt | None) -> None:
        if prompt is None:
            raise Refusal("Too late: that takes a sync with your victim, just after the roll. Nothing was spent.")

    def perform(self, play: Play) -> None:
        opening = play.prompt(Opening)
        if self.spend:
            spend_sync(play, opening.who, opening.other)
            play.say(EVERYONE, "{} spends a sync to cut {} deeper.".format(*opening.names(play)))
            wound(play, opening.other, opening.who)


def non_players(view: View) -> list[Another]:
    return [each for each in present(view) if voice(view, each.id) == GM]


class InflictTrauma(Aimed, InTheStory):
    """The world wounds someone. A player has the last word on how it is written."""

    label = "Inflict a trauma"
    by = GM
    menu = "The story"

    target: Annotated[str, Pick("On whom", anyone_but)]
    words: Annotated[str, TRAUMA] = ""
    source: Annotated[str, Pick("Done by", non_players, hint="One who holds sync with them can then cut deeper.")] = ""

    def perform(self, play: Play) -> None:
        victim = self.aim(play)
        if self.source:
            play.say(EVERYONE, f"{name_of(play, self.source)} wounds {name_of(play, victim)}.")
        wound(play, victim, words=self.words)
        offer_to_deepen(play, self.source, victim)


def with_bearers(view: View, traumas: Iterable[Trauma]) -> Iterator[Option]:
    return (Option(each.id, each.text, name_of(view, each.bearer)) for each in traumas if is_present(view, each.bearer))


def pressable(view: View) -> Iterator[Option]:
    """One trauma at most counts against a roll."""
    for character in playing(view):
        traumas = open_traumas(view, character.id)
        if character.seat != view.me and not any(trauma.pressed for trauma in traumas):
            yield from with_bearers(view, traumas)


class PressTrauma(InTheStory):
    """Turn a character's trauma against them. Their next roll in this scene takes −1."""

    label = "Use a trauma against them"
    menu = "The story"

    trauma: Annotated[str, Pick("Which", pressable, none="No character has a trauma that can be used against them.")]
    how: Annotated[str, Text("How")] = ""

    def perform(self, play: Play) -> None:
        trauma = play.change(play.get(Trauma, self.trauma), pressed=True)
        mine = character_of(play, play.me)
        told = f"“{trauma.text}” against {name_of(play, trauma.bearer)}, whose next roll takes −1"
        play.say(EVERYONE, quoted(f"{mine.name if mine else play.name(play.me)} turns {told}", self.how))


def worsenable(view: View) -> Iterator[Option]:
    return with_bearers(view, (each for each in view.all(Trauma) if not each.is_scar and not each.worsened))


class WorsenTrauma(InTheStory):
    """Left untended, a trauma festers. One that has worsened can take its bearer out of the story."""

    label = "Worsen a trauma"
    likelihood = 0.8
    by = GM
    menu = "The story"

    trauma: Annotated[str, Pick("Which", worsenable, none="There is no trauma to worsen.")]
    how: Annotated[str, Text("How it shows")] = ""

    def perform(self, play: Play) -> None:
        trauma = play.change(play.get(Trauma, self.trauma), worsened=True)
        play.say(EVERYONE, quoted(f"“{trauma.text}” worsens in {name_of(play, trauma.bearer)}", self.how))


class MendTrauma(InTheStory):
    """Strike out or erase a trauma with no roll, as when a non-player heals."""

    label = "Mend a trauma"
    by = GM
    menu = "The story"
    likelihood = 0.1

    trauma: Annotated[str, Pick("Which", lambda view: with_bearers(view, view.all(Trauma)))]
    leaving: Annotated[str, Choice("It leaves", {"scar": "A scar", "nothing": "Nothing"})] = "scar"

    def perform(self, play: Play) -> None:
        trauma = play.get(Trauma, self.trauma)
        if self.leaving == "nothing":
            erase(play, trauma)
        elif trauma.is_scar:
            raise Refusal("That is already a scar.", field="leaving")
        else:
            strike_out(play, trauma)


def my_traumas(view: View) -> Iterator[Option]:
    return with_bearers(view, (each for each in view.all(Trauma) if speaks_for(view, each.bearer)))


class RewordTrauma(Action):
    """Your traumas and scars are in your words, and you can change them at any time."""

    label = "Reword it"
    likelihood = 0.05

    trauma: Annotated[str, Pick("Which", my_traumas, none="You have no trauma to reword.")]
    words: Annotated[str, TRAUMA]

    @classmethod
    def initial(cls, view: View, given: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"words": view.get(Trauma, given["trauma"]).text} if "trauma" in given else {}

    def perform(self, play: Play) -> None:
        trauma = play.change(play.get(Trauma, self.trauma), text=self.words)
        play.say(EVERYONE, quoted(f"{name_of(play, trauma.bearer)} finds other words for it", self.words), style="note")

"""Two Referees take one campaign through five games. `playthrough.txt` has what each seat saw of Timeless itself.

`EVERLOOM_RECORD=1` writes that file afresh.
"""

import os
from pathlib import Path

from everloom.games.timeless.backlash import CallDebt, HoldBacklash, LandBacklash
from everloom.games.timeless.crossing import Cross, OpenPortal
from everloom.games.timeless.karma import KarmaCheck
from everloom.games.timeless.landing import GiveEffect
from everloom.games.timeless.petitions import RememberLife, RuleOnPetition
from everloom.games.timeless.places import MarkPlace, RevealPlace
from everloom.games.timeless.proposing import ProposeBend
from everloom.games.timeless.quests import CompleteQuest, SetQuest
from everloom.games.timeless.rolling import RollBend
from everloom.games.timeless.sheets import CloseCampaign, TakeTrueName
from everloom.games.timeless.terms import Argue, SetTerms
from everloom.games.timeless.worlds import CreateWorld
from everloom.kernel import listed
from tests.games.timeless.shortcuts import campaign, does, lives, soul

RECORDED = Path(__file__).with_name("playthrough.txt")


class Transcript:
    """After each step: the new lines with who could read them, then where each seat is and what it is asked."""

    def __init__(self, table):
        self.table = table
        self.text = ""

    def step(self, player, action, **args):
        commit, seats = does(player, action, **args), self.table.everyone
        self.text += f"{player.name}: {action.label}\n"
        # What a game says as it lays out a World or welcomes a player is that game's own.
        for line in (said.line for said in commit.said if action not in (CreateWorld, Cross, OpenPortal)):
            readers = [seat.name for seat in seats if line in seat.view.log()]
            self.text += f"  {'All' if len(readers) == len(seats) else listed(readers)} read: {line.text}\n"
            if throw := line.throw:
                faces = " ".join(str(die.face) for die in throw.dice)
                self.text += f"      {throw.why}: [{faces}] {throw.result}, {throw.verdict}\n"
        for seat in seats:
            view = seat.view
            asked = [each.question(view) for each in view.prompts() if view.is_asked(each)]
            role = "runs" if view.is_gm else "in"
            self.text += f"    {seat.name:4} {role} {view.here.title}{''.join(f' > {each}' for each in asked)}\n"
        self.text += "\n"


def play(table, step):
    gwen, ana, ben = table.everyone
    for game, title, referee in (
        ("Tales", "The lake", "Gwen"),
        ("x²", "The island", "Ben"),
        ("Amber", "The loom", "Gwen"),
        ("Eschaton", "The hotel", "Ben"),
        ("Freeform", "The river", "Gwen"),
    ):
        step(gwen, CreateWorld, game=game, title=title, referee=referee, ready=True)
    step(ana, TakeTrueName, name="Wren")
    step(ana, RememberLife, name="A lamplighter", abilities="Light anything")
    step(gwen, RuleOnPetition, petition="lamplighter", granted=True)

    step(gwen, Cross, to="The lake")
    step(gwen, SetQuest, text="Find the first coin", hidden=True)
    step(ana, ProposeBend, cite="Light anything", effect="automatic success", words="The streetlamps point the way")
    step(gwen, SetTerms, consensus="impossible", witnesses="Ordinary")
    step(ana, Argue, plea="Everyone is asleep")
    step(gwen, SetTerms)
    step(ana, RollBend, rolling=[1, 1, 6, 6])
    step(gwen, GiveEffect, effect="+2 dice", words="One lamp flickers")
    step(gwen, HoldBacklash)
    step(gwen, CompleteQuest, quest="first coin", who=["Ana", "Ben"])

    step(gwen, Cross, to="The island")
    step(ben, MarkPlace, name="The well", sort="Portal", hidden=True)
    step(ana, ProposeBend, cite="Polaroid", effect="Regain 1d6", boons=["lamplighter"])
    step(ben, SetTerms, place="The well")
    step(ana, RollBend, rolling=[2, 3, 4, 2, 3, 5, 4])
    step(ben, CallDebt, debt="Ana")
    step(
        ben,
        LandBacklash,
        cost="1d6",
        loss="forgets",
        fetter="The Ferryman saw me",
        subject="The Ferryman",
        rolling=[2],
    )
    step(ben, RevealPlace, place="The well")
    step(ana, ProposeBend, cite="The Ferryman saw me", effect="Force the Portal")
    step(ben, SetTerms)
    step(ana, RollBend, rolling=[2, 3, 4, 2, 3])
    step(ben, OpenPortal, to="The loom")
    step(gwen, Cross, to="The hotel", who=["Gwen", "Ana"])
    step(ben, KarmaCheck, soul="Ana", subject="Ferryman", secret=True, rolling=[1])
    step(ben, Cross, to="The river")
    step(gwen, CloseCampaign, words="The barge goes on.")


def test_a_campaign_reads_as_recorded_and_survives_a_restart():
    table = campaign("Ana", "Ben", example=False)
    transcript = Transcript(table)
    play(table, transcript.step)
    if os.environ.get("EVERLOOM_RECORD"):
        RECORDED.write_text(transcript.text, encoding="utf-8")
    assert transcript.text == RECORDED.read_text(encoding="utf-8")
    table.restart()
    assert (len(lives(table["Ana"])), soul(table["Ana"]).psyche) == (6, 4)

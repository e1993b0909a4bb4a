import jsonschema
import pytest

from everloom.common import common
from everloom.common.safety import Pause, Resume
from everloom.common.talk import Say
from everloom.kernel import GM, Refusal, Request, View, act, offer, offers
from tests.testing.heist import heist
from tests.testing.heist.rules import (
    Boast,
    Cut,
    Dare,
    Escape,
    Reply,
    SetTrap,
    Share,
    Spend,
    Spring,
    Steal,
    TakeCut,
    Trap,
)

GM_ACTIONS = [name for name, action in (common.actions | heist.actions).items() if action.by == GM]


@pytest.mark.parametrize("name", GM_ACTIONS)
def test_every_gm_action_sent_by_a_player_is_refused(table, ana, name):
    with pytest.raises(Refusal, match=r"^Only the GM can do that\.$"):
        act(table.state, ana.id, Request(name), table.outside)
    assert name not in {each.name for each in offers(ana.view)}


def test_an_action_for_players_is_refused_to_the_gm(gm):
    assert gm.refused(Steal) == "That is for the players, not the GM."


def test_the_shared_display_can_only_watch(table):
    assert list(offers(View(table.state, ""))) == []
    with pytest.raises(Refusal, match="can only watch"):
        act(table.state, "", Request("say", {"text": "Boo"}), table.outside)


def test_an_unknown_action_is_refused(ana):
    with pytest.raises(Refusal, match="This table has no action called “fly”"):
        offer(ana.view, "fly")


def test_an_action_with_nothing_to_pick_is_not_offered_and_says_why(gm):
    assert not gm.can(Spring)
    assert gm.refused(Spring) == "No trap is set."


def test_an_action_that_no_number_would_fit_is_not_offered(ana):
    assert not ana.can(Spend)
    ana.does(Steal, rolling=[4])
    assert offer(ana.view, "heist.spend").schema()["properties"] == {
        "amount": {"title": "Amount", "type": "integer", "minimum": 1, "maximum": 4}
    }


def test_every_offer_has_a_sound_schema(table, gm, ana):
    ana.does(Share, to=ana)
    gm.does(SetTrap, text="A pit")
    schemas = [each.schema() for player in table.everyone for each in offers(player.view)]
    assert len(schemas) > 30
    for schema in schemas:
        jsonschema.Draft202012Validator.check_schema(schema)


def test_what_is_hidden_is_refused_just_as_what_is_not_there(gm, ana):
    gm.does(SetTrap, text="A pit")
    assert ana.refused(TakeCut, prompt=gm.view.one(Trap)) == ana.refused(TakeCut, prompt="nothing")


def test_a_prompt_is_answered_once_and_only_by_whoever_is_asked(ana, ben):
    ana.does(Share, to=ben)
    prompt = ben.view.one(Cut)
    assert (ben.status, ana.status) == ("You: take a cut", "Waiting for Ben to take a cut")
    assert ana.refused(TakeCut, prompt=prompt) == "That is for Ben to answer."
    ben.does(TakeCut, prompt=prompt)
    assert ben.refused(TakeCut, prompt=prompt) == "That question has already been settled."


def test_an_answer_must_name_its_prompt(ana):
    ana.does(Share, to=ana)
    assert ana.refused(TakeCut, prompt=None) == "An answer must name the prompt that it answers."


def test_an_open_prompt_holds_up_nothing_else_and_outlasts_a_restart(table, ana, ben):
    ana.does(Share, to=ben)
    ben.does(Steal, rolling=[2])
    table.restart()
    ben.does(TakeCut)
    assert ana.story[-2:] == ["Ben steals 2.", "Ben takes a cut."]


def test_the_gm_answers_for_an_absent_player_in_their_name_and_the_table_is_told(gm, ana, ben):
    ana.does(Share, to=ben)
    assert gm.does(TakeCut).seat == gm.id
    assert ana.story[-2:] == ["Gwen answers for Ben.", "Ben takes a cut."]


def test_the_gm_cannot_consent_for_a_player(gm, ben):
    gm.does(Dare, who=ben)
    assert not gm.can(Reply)
    assert gm.refused(Reply) == "That is for Ben to answer."


def test_a_pause_stops_play_but_not_talk(ana, ben):
    ana.does(Pause)
    assert ben.refused(Boast, text="Ha") == "The table is paused. Play goes on when someone resumes it."
    ben.does(Say, text="Take your time")
    ben.does(Resume)
    assert ben.can(Boast)


def test_after_the_end_people_can_still_talk_and_answer(gm, ana):
    ana.does(Share, to=ana)
    for _ in range(3):
        ana.does(Steal, rolling=[5])
    gm.does(Escape)
    assert ana.refused(Steal) == "This story has ended."
    assert ana.can(Say)
    assert ana.can(TakeCut)

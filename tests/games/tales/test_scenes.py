"""Moments that trouble other tables, played through the API of a running server."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from everloom.games.tales import game
from everloom.kernel import GM


@pytest.fixture
def seats(server):
    return server.table("tales", "Ana", "Ben", "Cleo")


def kid(seat):
    return next(each for each in seat.records("tales.kid") if each["seat"] == seat.id)


def open_prompt(seat, kind):
    (prompt,) = seat.records(f"tales.{kind}")
    return prompt["id"]


def throws(seat):
    return [line["throw"] for line in seat.view()["log"] if line.get("throw")]


def miss(server, gm, ana, *helpers, **bonuses):
    gm.does("tales.call_for_roll", kid=kid(ana)["id"], skill="move")
    for helper in helpers:
        helper.does("tales.help", roll=open_prompt(helper, "called"))
    server.dice.script.extend([1] * (2 + len(helpers) + 3 * len(bonuses)))
    ana.does("tales.roll", prompt=open_prompt(ana, "called"), **bonuses)
    return open_prompt(ana, "thrown")


def test_one_less_two_conditions_and_the_item_is_one_die_as_previewed(server, seats):
    gm, ana, *_ = seats
    maja = kid(ana)["id"]
    gm.does("overrule", target=f"{maja}.attributes.body", value="1")
    for condition in ("upset", "scared"):
        gm.does("tales.give_condition", kid=maja, condition=condition)
    gm.does("tales.call_for_roll", kid=maja, skill="move")
    args = {"prompt": open_prompt(ana, "called"), "item": True}
    preview = ana.post("preview", json={"action": "tales.roll", "args": args}).json()
    ana.does("tales.roll", **args)
    (throw,) = throws(ana)
    assert (preview["odds"], preview["text"], len(throw["dice"])) == ("1 die, 17%", throw["why"], 1)


def test_a_push_left_open_over_a_restart_happens_once_and_an_absent_helper_owes(server, seats):
    gm, ana, ben, cleo = seats
    thrown = miss(server, gm, ana, ben, cleo, pride=True)
    server.restart()
    assert kid(ana)["pride_used"]
    assert "tales.push" in [offer["action"] for offer in ana.view()["offers"]]
    assert ben.tries("tales.push", prompt=thrown, condition="upset").json()["error"] == "Only Ana can push that roll."

    server.dice.script.extend([6, 1, 1, 1, 1, 1, 1])
    for _ in range(2):
        assert ana.tries("tales.push", request_id="tap", prompt=thrown, condition="upset").status_code == 200
    for seat in (ana, ben):
        assert (
            seat.tries("tales.push", prompt=thrown, condition="scared")
            .json()["error"]
            .startswith("That roll is settled")
        )
    assert [throw["result"] for throw in throws(gm)] == ["0", "1"]
    assert (kid(ana)["upset"], kid(ana)["scared"]) == (True, False)

    ben.does("tales.choose_condition", prompt=ben.records("tales.condition_owed")[0]["id"], condition="injured")
    server.restart()
    assert [owed["asked"] for owed in gm.records("tales.condition_owed")] == [cleo.id]
    assert kid(ben)["injured"]


def test_two_tabs_that_push_at_one_instant_push_once(server, seats):
    gm, ana, *_ = seats
    thrown = miss(server, gm, ana)
    with ThreadPoolExecutor(2) as tabs:
        replies = tabs.map(lambda each: ana.tries("tales.push", prompt=thrown, condition=each), ("upset", "scared"))
        assert sorted(reply.is_success for reply in replies) == [False, True]
    assert (len(throws(ana)), kid(ana)["upset"] + kid(ana)["scared"]) == (2, 1)


def test_two_fields_of_one_sheet_both_land_and_long_notes_come_back_whole(server, seats):
    gm, ana, *_ = seats
    notes = ("<b>Å</b> 🚲\n\n" * 2000)[:20_000]
    gm.does("overrule", target=f"{kid(ana)['id']}.xp", value="3")
    ana.does("tales.write_kid_notes", notes=notes)
    server.restart()
    assert (kid(ana)["xp"], kid(ana)["notes"]) == (3, notes)


def test_no_byte_of_a_secret_reaches_a_player_even_after_undo(seats):
    gm, ana, ben, _ = seats
    with ben.socket() as socket:
        received = [socket.recv()]
        gm.does("tales.write_mystery", strange="MARKER one", showdown="MARKER two")
        gm.does("tales.write_npc", name="Pelle", notes="MARKER three", known=True)
        gm.does("tales.write_clue", title="MARKER four")
        gm.does("undo")
        gm.does("redo")
        gm.does("tales.show_clue", clue=gm.records("tales.clue")[-1]["id"], to=kid(ana)["id"])
        gm.does("say", text="The last word")
        while "The last word" not in str(received[-1]):
            received.append(socket.recv(timeout=10))
    received += [
        ben.get(path).raise_for_status().text for path in ("view", "chronicle.md", "chronicle.html", "scenario.toml")
    ]
    assert "MARKER" not in str(received)
    assert "MARKER four" in json.dumps(ana.view())
    assert gm.get("scenario.toml").text.count("MARKER") == 4


def test_every_action_of_the_gms_is_refused_to_a_player(seats):
    _, ana, *_ = seats
    replies = {ana.tries(name).json()["error"] for name, action in game.actions.items() if action.by == GM}
    assert replies == {"Only the GM can do that."}

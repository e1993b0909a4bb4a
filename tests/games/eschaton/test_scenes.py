"""Through the JSON API, at a ready table. Mara (Ana) and June (Cleo) each hold a sync with Idris (Ben)."""

import pytest

ODD_TRAUMA = "self-doubt — it's -1 [bad] 2d6 <b>"


@pytest.fixture
def seats(server):
    return server.table("eschaton", "Ana", "Ben", "Cleo")


def schemas(seat):
    return {offer["action"].removeprefix("eschaton."): offer["schema"] for offer in seat.view()["offers"]}


def choice(seat, action, field, label=None):
    schema = schemas(seat)[action]["properties"][field]
    return schema["enum"][schema["x-labels"].index(label) if label else 0]


def answer(seat, action, **args):
    seat.does(f"eschaton.{action}", prompt=choice(seat, action, "prompt"), **args)


def test_a_sync_moves_a_question_to_another_seat_and_the_late_answer_is_politely_refused(server, seats):
    _, ana, ben, cleo = seats
    ana.does("eschaton.ask_question", sync=choice(ana, "ask_question", "sync", "Idris Kell"), words="Who has the keys?")
    on_its_way = choice(ben, "answer_question", "prompt")
    cleo.does("eschaton.answer_instead", question=choice(cleo, "answer_instead", "question"))
    server.restart()
    assert ["answer_question" in schemas(seat) for seat in seats] == [False, False, False, True]

    late = ben.tries("eschaton.answer_question", prompt=on_its_way, answer="Not me")
    assert late.is_client_error
    assert late.json()["error"].startswith("Sorry, June Aldous spent a sync first and is answering for Idris Kell.")

    answer(cleo, "answer_question", answer="In my bag")
    assert "In my bag" not in ana.get("view").text
    answer(ben, "judge_answer", verdict="true")
    assert ana.story()[-1] == "In my bag"


def test_a_trauma_that_looks_like_dice_and_markup_changes_no_roll_and_is_kept_as_typed(server, seats):
    mc, ana, _, _ = seats
    mc.does("eschaton.inflict_trauma", target=choice(mc, "inflict_trauma", "target", "Mara Voss"), words=ODD_TRAUMA)
    answer(ana, "accept_trauma")
    server.dice.script.extend([4, 4])
    ana.does("eschaton.listen")
    throw = ana.view()["log"][-1]["throw"]
    assert (throw["why"], throw["result"]) == ("2d6 +2 moth", "10")
    assert ana.records("eschaton.trauma")[-1]["text"] == ODD_TRAUMA


def test_a_saved_cast_sets_up_another_table_and_the_chronicle_has_its_sheets(server, seats):
    (mc,) = server.table("eschaton", example=False)
    mc.post("import", content=seats[0].get("scenario.toml").content).raise_for_status()
    assert [len(mc.records(f"eschaton.{kind}")) for kind in ("character", "another", "sync")] == [5, 3, 7]
    assert "Hears the ship’s bell in any silence" in seats[1].get("chronicle.html").text

"""Whole scenes, played through the API."""

from concurrent.futures import ThreadPoolExecutor


def opened(server, *names):
    gm, *players = server.table("amber", *names)
    for player, name in zip(players, ("Oar", "Rope", "Lamp", "Drum"), strict=False):
        player.does("amber.name_thing", name=name)
    gm.does("amber.announce_tale", name="the Dry Harbours")
    return gm, *players


def thing(seat, name):
    return next(each["id"] for each in seat.records("amber.thing") if each["name"] == name)


def answers(seat, action, **args):
    schema = next(offer["schema"] for offer in seat.view()["offers"] if offer["action"] == action)
    seat.does(action, prompt=schema["properties"]["prompt"]["enum"][0], **args)


def has_the_floor(seat):
    return "amber.add_thing" in [offer["action"] for offer in seat.view()["offers"]]


def test_a_card_is_interrupted_in_a_challenge_the_server_restarts_mid_vote_and_the_right_player_resumes(server):
    gm, ana, ben, cleo = opened(server, "Ana", "Ben", "Cleo")
    gm.does("amber.add_thing", name="Gull", next=ana.id)
    ana.does("amber.challenge_someone", name="Duel", opponent=ben.id, stat="physical")
    answers(gm, "amber.confirm_stat", stat="physical")
    ana.does("amber.reveal_cards", cards=[thing(ana, "Oar")], why="I swing it")
    cleo.does("amber.interrupt")
    answers(cleo, "amber.voice_doubt", doubt="It burned")
    answers(ana, "amber.pass_it_over")
    answers(cleo, "amber.explain", explanation="She holds only ash")
    answers(ben, "amber.cast_vote", choice="yes")

    server.restart()

    answers(gm, "amber.cast_vote", choice="yes")
    for seat in (gm, ana, ben, cleo):
        seat.does("amber.pass")
    assert "Ana wins Duel, 5 to 1." in ben.story()
    assert [has_the_floor(seat) for seat in (gm, ana, ben, cleo)] == [False, False, True, False]


def test_a_retired_player_takes_the_last_turn_four_pledge_at_once_and_an_objection_removes_a_card(server):
    gm, *players = opened(server, "Ana", "Ben", "Cleo", "Dev")
    ana, ben, cleo, dev = players
    gm.does("amber.add_thing", name="Gull", next=ben.id)
    for challenger, opponent in ((ben, cleo), (cleo, ben)):
        challenger.does("amber.challenge_someone", name="Vigil", opponent=opponent.id, stat="endurance")
        answers(gm, "amber.confirm_stat", stat="endurance")
        gm.does("amber.call_challenge")
    assert "Corvin the Twice-Hanged loses 1 Endurance, and retires from this tale." in gm.story()
    gm.does("amber.getting_late")
    ben.does("amber.propose_climax", name="Flood")
    gm.does("amber.speak_for_table", choice="yes")

    with ThreadPoolExecutor(4) as phones:
        list(phones.map(lambda seat: seat.does("amber.pledge_support", side=seat.id), players))
    pledged = {pledge["teller"]: pledge["points"] for pledge in gm.records("amber.pledge")}
    assert pledged == {ana.id: 5, ben.id: 0, cleo.id: 0, dev.id: 4}

    dev.does("amber.reveal_cards", cards=[thing(dev, "Drum")], why="I beat it")
    ana.does("amber.interrupt")
    answers(ana, "amber.voice_doubt")
    for voter in (ben, cleo):
        answers(voter, "amber.cast_vote", choice="yes")
    answers(gm, "amber.uphold_objection")
    assert thing(dev, "Drum") not in [card["thing"] for card in dev.records("amber.card")]
    gm.does("amber.call_challenge")
    assert "Ana wins Flood, 5 to 4 to 0 to 0." in gm.story()


def test_the_gm_cannot_take_back_a_guess_without_the_tables_consent(server):
    gm, ana, ben = opened(server, "Ana", "Ben")
    gm.does("amber.add_thing", name="Gull", next=ana.id)
    ana.does("amber.add_thing", name="Net", next="gm")
    gm.does("amber.counter_card", thing=thing(gm, "Net"), holder=ben.id, how="It tore")
    gm.does("undo")
    answers(ana, "answer_undo", agree=True)
    answers(ben, "answer_undo", agree=False)
    assert has_the_floor(ben)
    gm.does("undo")
    for seat in (ana, ben):
        answers(seat, "answer_undo", agree=True)
    assert has_the_floor(gm)

"""Two servers on one PostgreSQL are one table."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from everloom.service import relay
from everloom.store.postgres import PostgresPeers
from tests.support.following import PAGE, answer, close_code, eventually, on, until
from tests.support.servers import HOST_KEY


@pytest.fixture
def deaf(monkeypatch):
    """No nudge ever arrives."""
    monkeypatch.setattr(PostgresPeers, "listen", lambda self, nudged: asyncio.Event().wait())


@pytest.fixture
def no_rounds(monkeypatch):
    monkeypatch.setattr(relay, "ROUND_SECONDS", 3600)


@pytest.fixture
def quick_rounds(monkeypatch):
    monkeypatch.setattr(relay, "ROUND_SECONDS", 0.2)


def test_a_nudge_alone_brings_the_news(no_rounds, pair):
    (gwen,) = pair[0].table("x2")
    with on(pair[1], gwen).socket() as socket:
        until(socket, "offers")
        for number in range(5):
            gwen.does("say", text=f"Line {number}")
            assert len(until(socket, f"Line {number}")) == 1


def test_the_news_comes_with_no_nudge_too(deaf, quick_rounds, pair):
    (gwen,) = pair[0].table("x2")
    with on(pair[1], gwen).socket() as socket:
        until(socket, "offers")
        gwen.does("say", text="Anyone there?")
        assert len(until(socket, "Anyone there?")) == 1


def test_what_one_server_has_acknowledged_holds_at_once_on_the_other(deaf, no_rounds, pair):
    one, other = pair
    (gwen,) = one.table("x2")
    on(other, gwen).view()
    ana = on(other, one.join(gwen.invite, "Ana"))
    assert "Ana joins the table." in ana.story()
    with ana.socket() as socket:
        until(socket, "offers")
        gwen.does("pause")
        assert answer(socket, "resume", "1") == {"request_id": "1", "ok": True}
        assert "not paused" in gwen.tries("resume").json()["error"]
        gwen.does("remove_seat", seat=ana.id)
        socket.send('{"action": "say", "args": {"text": "Still here"}}')
        assert close_code(socket) == 4001
    assert "Still here" not in gwen.story()


def test_a_request_that_is_sent_to_both_applies_once(pair):
    (gwen,) = pair[0].table("x2")
    seats = [gwen, on(pair[1], gwen)]

    def send(number):
        return seats[number % 2].tries("say", f"r{number // 2}", text=f"Said {number // 2}").status_code

    with ThreadPoolExecutor(6) as threads:
        assert set(threads.map(send, range(40))) == {200}
    assert seats[0].story() == seats[1].story()
    assert sorted(line for line in gwen.story() if "Said" in line) == sorted(f"Said {each}" for each in range(20))


def test_a_seat_on_one_server_is_here_on_the_other(no_rounds, pair):
    gwen, ana = pair[0].table("x2", "Ana")
    with gwen.socket(PAGE) as page:
        until(page, "patches")
        table = pair[0].tables._live[gwen.campaign]
        with on(pair[1], ana).socket():
            eventually(lambda: table.here == {gwen.id, ana.id})
            assert "Ana" in until(page, "patches")[-1]
            eventually(lambda: pair[1].tables._live[gwen.campaign].here == {gwen.id, ana.id})
        eventually(lambda: table.here == {gwen.id})


@pytest.mark.parametrize("fate", ["archive", "delete"])
def test_a_campaign_that_is_put_away_closes_its_sockets_on_every_server(no_rounds, pair, fate):
    (gwen,) = pair[0].table("x2")
    with gwen.socket() as near, on(pair[1], gwen).socket(PAGE) as far:
        until(far, "patches")
        pair[0].request("POST", f"/host/{gwen.campaign}/{fate}", HOST_KEY).raise_for_status()
        assert (close_code(near), close_code(far)) == (4001, 4001)
    assert [on(each, gwen).tries("say", text="Hello?").status_code for each in pair] == [401, 401]


def test_a_server_that_missed_a_deletion_and_a_restore_does_not_write_on_the_old_copy(deaf, no_rounds, pair):
    (gwen,) = pair[0].table("x2")
    backup = pair[0].request("GET", f"/host/{gwen.campaign}/backup", HOST_KEY).content
    with on(pair[1], gwen).socket() as socket:
        answer(socket, "say", "1", text="After the backup")
        pair[0].request("POST", f"/host/{gwen.campaign}/delete", HOST_KEY).raise_for_status()
        pair[0].request("POST", "/host/restore", HOST_KEY, content=backup).raise_for_status()
        socket.send('{"action": "say", "args": {"text": "On the new copy"}}')
        assert close_code(socket) == 1013
    eventually(lambda: "On the new copy" in gwen.story())
    assert "After the backup" not in on(pair[1], gwen).story()


def test_an_erasure_reaches_the_other_servers_pages_and_what_it_writes_next(no_rounds, pair):
    gwen, ana = pair[0].table("x2", "Ana")
    ana.does("rename", name="Wolfsbane")
    with on(pair[1], gwen).socket(PAGE) as page:
        until(page, "Wolfsbane")
        ana.does("erase", which=f"{ana.id}.name")
        assert "Wolfsbane" not in until(page, "[erased]")[-1]
    on(pair[1], ana).does("say", text="Sorry")
    assert "Wolfsbane" not in gwen.get("view").text

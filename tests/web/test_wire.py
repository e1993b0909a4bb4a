"""The socket's own protocol."""

import json
import socket
import time

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from everloom.web import wire


def say(text, request_id):
    return json.dumps({"action": "say", "args": {"text": text}, "request_id": request_id})


def answers(live, count):
    messages = (json.loads(live.recv(10)) for _ in iter(int, 1))
    return [next(message for message in messages if "request_id" in message) for _ in range(count)]


def test_messages_sent_at_once_in_pieces_or_as_bytes_are_answered_in_order(server):
    (gm,) = server.table("x2")
    with gm.socket() as live:
        live.send(say("One", "1"))
        live.send(list(say("Two", "2")))
        live.send(say("Three", "3").encode())
        assert answers(live, 3) == [{"request_id": each, "ok": True} for each in "123"]
        assert live.ping().wait(10)
    assert gm.story()[-3:] == ["One", "Two", "Three"]


@pytest.mark.parametrize("compression", [None, "deflate"])
def test_a_long_text_goes_both_ways_whole(server, compression):
    (gm,) = server.table("x2")
    with gm.socket(compression=compression) as live:
        live.recv(10)
        live.send(say("é" * 20_000, "1"))
        assert json.loads(live.recv(10))["log"][0]["text"] == "é" * 20_000


def test_a_message_past_the_limit_is_refused_in_words_and_one_far_past_it_ends_the_socket(server):
    (gm,) = server.table("x2")
    with gm.socket() as live:
        live.send(say("x" * 1_100_000, "1"))
        assert answers(live, 1) == [{"request_id": "1", "error": "A request can be 1 MB at most."}]
        live.send(say("x" * 5_000_000, "2"))
        with pytest.raises(ConnectionClosed) as closed:
            live.recv(10)
    assert closed.value.rcvd.code == 1009


def test_a_wrong_address_or_token_is_refused_and_a_page_is_told_that_it_has_no_seat(server):
    (gm,) = server.table("x2")
    with pytest.raises(InvalidStatus), gm.socket("/api/campaigns/{}/nowhere"):
        pass
    gm.token = "a guess"
    with pytest.raises(InvalidStatus), gm.socket():
        pass
    with gm.socket("/table/{}/live") as live, pytest.raises(ConnectionClosed) as closed:
        live.recv(10)
    assert closed.value.rcvd.code == 4001


def test_a_device_that_stops_answering_pings_is_cut_off_and_one_that_answers_stays(server, monkeypatch):
    monkeypatch.setattr(wire, "SECONDS_BETWEEN_PINGS", 0.5)
    (gm,) = server.table("x2")
    handshake = (
        f"GET /api/campaigns/{gm.campaign}/live HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {gm.token}\r\n"
        "Connection: Upgrade\r\nUpgrade: websocket\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    )
    with gm.socket() as live, socket.create_connection(("127.0.0.1", server.port), timeout=10) as mute:
        mute.sendall(handshake.encode())
        assert mute.makefile("rb").read().startswith(b"HTTP/1.1 101")
        time.sleep(0.6)
        live.send(say("Still here", "1"))
        assert answers(live, 1) == [{"request_id": "1", "ok": True}]

"""Following a table over its socket, and waiting for what is bound to happen."""

import json
import time

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.servers import ApiSeat

PATIENCE = 20
PAGE = "/table/{}/live"


def on(server, seat):
    """The same seat, through another server."""
    return ApiSeat(server, {"id": seat.campaign, "seat": seat.id, "token": seat.token, "invite": seat.invite})


def until(socket, wanted):
    """Every message up to the first that holds `wanted`."""
    messages, deadline = [], time.monotonic() + PATIENCE
    while not messages or wanted not in messages[-1]:
        messages.append(socket.recv(max(0, deadline - time.monotonic())))
    return messages


def answer(socket, action, request_id, **args):
    socket.send(json.dumps({"action": action, "args": args, "request_id": request_id}))
    return json.loads(until(socket, f'"request_id":"{request_id}"')[-1])


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        until(socket, "nothing that is ever sent")
    return closed.value.rcvd.code


def eventually(check):
    deadline = time.monotonic() + PATIENCE
    while not (found := check()):
        assert time.monotonic() < deadline, "It never happened"
        time.sleep(0.02)
    return found

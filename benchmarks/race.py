"""Everloom beside boardgame.io, under one load generator: `python -m benchmarks.race [flat-out] [steady] [crowd]`.

Prints Markdown tables, and exits non-zero if a floor is missed. It needs Node.
"""

import json
import os
import resource
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from benchmarks.machine import everloom_server, heading, resident_kb, row, scratch_folder

PEER = Path(__file__).parent / "peer"
JSON, PAGES, FLAT_FILE, IN_MEMORY = (
    "Everloom, JSON seats",
    "Everloom, browser seats",
    "boardgame.io, FlatFile",
    "boardgame.io, in memory",
)
PATHS = {JSON: "/api/campaigns/ID/live", PAGES: "/table/ID/live"}
ROUNDS = 3


def loop_with_secrets(server):
    seats = server.table("x2", "Ana", "Ben", "Cleo", "Dev")
    for seat in seats:
        seat.does("write_note", heading="Secret", body="Something that happens on the last day")
    return {"id": seats[0].campaign, "tokens": [seat.token for seat in seats]}


@contextmanager
def everloom(side, tables):
    with everloom_server() as server:
        idle = resident_kb(server.process.pid)
        plan = {"side": "everloom", "path": PATHS[side], "port": server.port, "pid": server.process.pid}
        yield {**plan, "tables": [loop_with_secrets(server) for _ in range(tables)]}, idle


@contextmanager
def peer(side, tables):
    with scratch_folder() as folder:
        command = ["node", "server.js", *([str(folder)] if side == FLAT_FILE else [])]
        environment = {**os.environ, "NODE_ENV": "production"}
        with subprocess.Popen(command, cwd=PEER, env=environment, stdout=subprocess.PIPE, text=True) as node:
            try:
                port = next(int(line.split()[1]) for line in node.stdout if line.startswith("port "))
                plan = {"side": "peer", "port": port, "pid": node.pid}
                yield {**plan, "tables": [{"id": f"table{n}"} for n in range(tables)]}, resident_kb(node.pid)
            finally:
                node.kill()


def run(side, tables, seconds, every=0):
    """With `every`, each table acts once in so many seconds. Without, it always has one action in flight."""
    with (everloom if side in PATHS else peer)(side, tables) as (plan, idle):
        timing = {"every": every * 1000, "warmup": max(2, every) * 1000, "duration": seconds * 1000}
        printed = subprocess.check_output(["node", "load.js"], cwd=PEER, input=json.dumps(plan | timing), text=True)
    figures = json.loads(printed)
    return figures | {"kb": (figures["resident"] - idle) / tables}


def race(sides, rounds=ROUNDS, **load):
    """The median of each figure. The sides take turns, so that a noisy spell falls on all of them."""
    runs = [{side: run(side, **load) for side in sides} for _ in range(rounds)]
    return {side: {name: median(each[side][name] for each in runs) for name in runs[0][side]} for side in sides}


def flat_out():
    for tables in (50, 200):
        figures = race((JSON, PAGES, FLAT_FILE, IN_MEMORY), tables=tables, seconds=5)
        heading(f"{tables} tables", "Actions/s", "× FlatFile", "× in memory", "CPU ms an action", "Bytes a client")
        for side, each in figures.items():
            ratios = (f"{each['rate'] / figures[mode]['rate']:.2f}" for mode in (FLAT_FILE, IN_MEMORY))
            row(side, f"{each['rate']:,.0f}", *ratios, f"{each['cpu']:.2f}", f"{each['bytes']:,.0f}")
        yield f"twice FlatFile’s actions at {tables} tables", figures[JSON]["rate"] >= 2 * figures[FLAT_FILE]["rate"]
        yield "a fifth of the bytes", figures[JSON]["bytes"] <= figures[FLAT_FILE]["bytes"] / 5
        yield "browser seats within twice FlatFile’s CPU", figures[PAGES]["cpu"] <= 2 * figures[FLAT_FILE]["cpu"]


def steady():
    figures = race((JSON, PAGES, FLAT_FILE, IN_MEMORY), tables=200, seconds=10, every=1)
    heading("200 tables, an action a second each", "p99 ms")
    for side, each in figures.items():
        row(side, f"{each['p99']:.1f}")
    yield "p99 below FlatFile’s", figures[JSON]["p99"] < figures[FLAT_FILE]["p99"]


def crowd():
    figures = race((JSON, PAGES, FLAT_FILE, IN_MEMORY), rounds=1, tables=1000, seconds=30, every=5)
    heading("1,000 tables, an action every 5 s each", "p99 ms", "kB a table", "MB in all")
    for side, each in figures.items():
        row(side, f"{each['p99']:.1f}", f"{each['kb']:.0f}", f"{each['resident'] / 1000:.0f}")
    for name in ("p99", "kb"):
        best = min(figures[mode][name] for mode in (FLAT_FILE, IN_MEMORY))
        yield f"{name} of a crowd at most the peer’s", figures[JSON][name] <= best


def install_peer():
    subprocess.run(["npm", "install", "--no-package-lock", "--no-audit", "--no-fund", "--silent"], cwd=PEER, check=True)


def main(wanted=()):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    install_peer()
    races = {"flat-out": flat_out, "steady": steady, "crowd": crowd}
    missed = [floor for name in wanted or races for floor, held in races[name]() if not held]
    if missed:
        sys.exit(f"Missed: {'; '.join(missed)}.")


if __name__ == "__main__":
    main(sys.argv[1:])

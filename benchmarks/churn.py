"""The server's memory over ten minutes of tables coming and going: `python -m benchmarks.churn`."""

import time
from contextlib import ExitStack

from benchmarks.long_campaign import act
from benchmarks.machine import everloom_server, heading, resident_kb, row

MINUTES = 10
TABLES_A_SECOND = 4
ROLLS = 20


def come_and_go(server):
    seats = server.table("x2", "Ana", "Ben", "Cleo", "Dev")
    with ExitStack() as stack:
        sockets = [stack.enter_context(seat.socket("/table/{}/live", max_queue=None)) for seat in seats]
        for number in range(ROLLS):
            act(sockets[1 + number % 4], "x2.roll_stat", stat="stunt")


def main():
    heading("Minute", "Tables so far", "MB")
    with everloom_server() as server:
        began, tables = time.monotonic(), 0
        for minute in range(1, MINUTES + 1):
            while time.monotonic() < began + 60 * minute:
                come_and_go(server)
                tables += 1
                time.sleep(max(0, began + tables / TABLES_A_SECOND - time.monotonic()))
            row(minute, f"{tables:,}", f"{resident_kb(server.process.pid) / 1000:.0f}")


if __name__ == "__main__":
    main()

"""What the benchmarks share: servers on loopback, what they use, and tables of figures. Linux only."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.support.servers import ProcessServer

SCRATCH = Path(__file__).parents[1] / ".venv"
"""Stores go on the checkout's own disk, since a temporary folder may be in memory."""


@contextmanager
def scratch_folder():
    with tempfile.TemporaryDirectory(dir=SCRATCH) as folder:
        yield Path(folder)


@contextmanager
def everloom_server():
    with scratch_folder() as folder:
        server = ProcessServer(folder)
        try:
            yield server
        finally:
            server.kill()


def resident_kb(pid):
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmRSS:")[2].split()[0])


def cpu_ms(pid):
    """Of all its threads."""
    return sum(int((task / "schedstat").read_text().split()[0]) for task in Path(f"/proc/{pid}/task").iterdir()) / 1e6


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    print("|" + "---|" * len(cells))

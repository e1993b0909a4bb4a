"""Bringing a file to a live table. It is read away from the tables, and then laid out in one commit."""

from anyio import to_process, to_thread

from everloom.common.bringing import move_label, take
from everloom.common.seating import Pass
from everloom.files import one_line
from everloom.files.brought import read_file
from everloom.kernel import Refusal
from everloom.kernel.documents import Report
from everloom.service.live_table import LiveTable

LARGEST_FOR_A_THREAD = 30_000
"""A thread shares the interpreter with every table, so that anything larger is read in a process of its own."""


def allow_import(table: LiveTable, ticket: Pass) -> None:
    """Refuse before the file is received."""
    if not ticket.seat:
        raise Refusal("The shared display can only watch.")
    table.pace.step(ticket.seat)


async def bring(table: LiveTable, ticket: Pass, file: bytes, name: str = "") -> Report:
    games = table.view(ticket).games
    scenarios = {game.name: game.scenario for game in games if game.scenario}
    readers = [reader for game in games for reader in game.documents]
    elsewhere = to_thread if len(file) <= LARGEST_FOR_A_THREAD else to_process
    brought = await elsewhere.run_sync(read_file, file, scenarios, readers)
    name = one_line(name[:200])
    return await table.arrange(
        "import", lambda play: take(play, brought, name), ticket, label=move_label(brought), final=False
    )

"""Laying on the table what someone has brought in a file, and writing the setup down to take away."""

from collections.abc import Iterator

import msgspec

from everloom.common.random_tables import keep_table
from everloom.files.brought import Brought
from everloom.files.scenarios import checked
from everloom.files.tables import Table
from everloom.kernel import Game, Play, Refusal, Scenario, View
from everloom.kernel.documents import Report


def move_label(brought: Brought) -> str:
    """What undo calls it. A random table lies outside undo, like a note."""
    return "" if isinstance(brought, Table) else "Load a scenario" if isinstance(brought, Scenario) else "Bring a file"


def take(play: Play, brought: Brought, name: str = "") -> Report:
    if isinstance(brought, Table):
        return keep_table(play, brought, name)
    if play.campaign.paused or play.here.frozen or play.here.ended:
        raise Refusal("Only a random table can be brought while play is stopped or over.")
    if isinstance(brought, Scenario):
        return _load(play, brought)
    if all(type(reader) is not type(brought.reader) for game in play.games for reader in game.documents):
        raise Refusal("That was meant for a world that you have since left.")
    return brought.reader.take(play, brought.read)


def _load(play: Play, scenario: Scenario) -> Report:
    if not play.is_gm:
        raise Refusal(f"Only the {play.game.gm_title} can load a scenario.")
    game = next((game for game in play.games if game.name == scenario.game), None)
    if game is None:
        raise Refusal("That was meant for a world that you have since left.")
    game.allow_scenario(play)
    scenario = checked(scenario, play)
    game.load(play, scenario)
    lists = [f"{name.replace('_', ' ').capitalize()}: {len(entries)}" for name, entries in _lists(scenario)]
    return Report((f"The scenario “{scenario.title}”", *lists), tuple(_crowded_out(play, game, scenario)))


def _lists(scenario: Scenario) -> list[tuple[str, tuple[object, ...]]]:
    values = msgspec.structs.asdict(scenario).items()
    return [(name, tuple(value)) for name, value in values if isinstance(value, tuple | list) and value]


def _crowded_out(play: Play, game: Game, scenario: Scenario) -> Iterator[str]:
    """Lines of the file that are missing from the setup once it is laid out, as when the table had its own."""
    laid_out = dict(_lists(game.save(play))) if _saves(game) else {}
    for name, entries in _lists(scenario):
        kept = {" ".join(each.split()) for each in laid_out.get(name, ()) if isinstance(each, str)}
        for entry in entries if kept else ():
            if isinstance(entry, str) and " ".join(entry.split()) not in kept:
                yield f"{name.replace('_', ' ').capitalize()}, for want of room: “{entry[:80]}”"


def _saves(game: Game) -> bool:
    return type(game).save is not Game.save


def can_save_setup(view: View) -> bool:
    return _saves(view.game)


def setup_file(view: View) -> bytes:
    """The setup as this seat knows it, as a scenario file."""
    if not can_save_setup(view):
        raise Refusal("This game has no setup to save.")
    return msgspec.toml.encode(view.game.save(view))

from importlib.resources import files

import pytest

from everloom.common.bringing import can_save_setup, setup_file, take
from everloom.files.brought import read_file
from everloom.installed import library
from everloom.kernel import Play
from everloom.testing import Table

EXAMPLES = [(game, name) for game in library().games.values() for name in game.examples]


def loaded(game, file):
    table = Table(game, "Ana", seed=1, others=library().games.values())
    play = Play(table.state, table.gm.id, table.outside)
    report = take(play, read_file(file, {game.name: game.scenario}, ()))
    table.keep(play.commit("import"))
    return table, report


@pytest.mark.parametrize(("game", "name"), EXAMPLES, ids=[f"{game.name} {name}" for game, name in EXAMPLES])
def test_every_ready_setting_loads_whole_as_a_file_and_so_does_its_saved_setup(game, name):
    table, report = loaded(game, (files(game.package) / f"examples/{name}.toml").read_bytes())
    assert (report.taken[0], report.left_out) == (f"The scenario “{game.examples[name].title}”", ())
    for seat in table.everyone if can_save_setup(table.gm.view) else ():
        assert loaded(seat.view.game, setup_file(seat.view))[1].left_out == ()

import pytest

from everloom.common import random_tables
from everloom.common.random_tables import RandomTable, RemoveTable, RollOnTable, TableRows, keep_table
from everloom.files.brought import read_table
from everloom.games.x2 import game
from everloom.kernel import Play, Refusal
from everloom.service.seat_json import whole_view
from everloom.testing import Table


@pytest.fixture
def table():
    return Table(game, "Ana", "Ben")


def brings(player, text):
    table = player.table
    play = Play(table.state, player.id, table.outside)
    keep_table(play, read_table(text.encode()), "")
    table.keep(play.commit("import"))
    return player.view.all(RandomTable)[-1]


def test_anyone_rolls_on_a_table_with_its_inline_dice_after_a_restart(table):
    weather = brings(table["Ana"], "Weather\n1-3 Rain\n3-4 [[1d4]] days of fog\n6 Snow")
    table.restart()
    table["Ben"].does(RollOnTable, table=weather, rolling=[3, 2])
    assert table.gm.story[-3:] == ["Ben rolls on “Weather”", "Rain", "2 days of fog"]
    table["Ben"].does(RollOnTable, table=weather, rolling=[5])
    assert table.gm.story[-1] == "No result: the table has no row for 5."


def test_a_secret_roll_is_seen_by_the_roller_and_the_gm_alone(table):
    table["Ana"].does(RollOnTable, table=brings(table.gm, "Rain\nFog"), seen_by="gm", rolling=[2])
    assert ["Fog" in player.story for player in table.everyone] == [True, True, False]


def test_a_long_table_is_in_no_view_and_no_later_commit(table):
    before = len(whole_view(table.gm.view))
    long = brings(table.gm, "\n".join(f"Thing {number}" for number in range(1, 5001)))
    assert len(whole_view(table.gm.view)) < before + 2000
    assert table.gm.does(RollOnTable, table=long, rolling=[4321]).changes == {}
    assert table.gm.story[-1] == "Thing 4321"


def test_a_second_table_of_a_name_is_numbered_and_replaces_nothing(table):
    assert [brings(table.gm, "Rain\nFog").name for _ in range(2)] == ["Random table", "Random table 2"]


def test_only_its_bringer_or_the_gm_removes_a_table_and_its_rows_go_too(table):
    weather = brings(table["Ana"], "Rain\nFog")
    assert table["Ben"].refused(RemoveTable, table=weather) == "You have brought no random table."
    table.gm.does(RemoveTable, table=weather)
    assert not table.state.drawer("", TableRows)


def test_a_campaign_keeps_only_so_many_tables(table, monkeypatch):
    monkeypatch.setattr(random_tables, "MOST_TABLES", 1)
    brings(table.gm, "Rain\nFog")
    with pytest.raises(Refusal, match="remove one first"):
        brings(table.gm, "Rain\nFog")

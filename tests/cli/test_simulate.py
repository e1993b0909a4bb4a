import json

import pytest
from click.testing import CliRunner

from everloom.cli import main
from everloom.common import common
from everloom.installed import library
from everloom.kernel import Library
from tests.testing.heist import heist


def simulate(*args):
    return CliRunner().invoke(main, ["simulate", *args])


@pytest.fixture
def only_heist(monkeypatch):
    monkeypatch.setattr("everloom.cli.simulate.library", lambda: Library(common, [heist]))


@pytest.mark.parametrize("name", library().games)
def test_every_game_is_played_to_its_end_and_every_action_is_named(name):
    figures = json.loads(simulate(name, "--games", "2", "--seed", "1", "--json").stdout)
    assert figures["games"] == figures["finished"] == sum(figures["endings"].values()) == 2
    assert figures["actions"].keys() == library().games[name].actions.keys()


def test_the_figures_add_up_and_an_unused_action_counts_nothing(only_heist, monkeypatch):
    monkeypatch.setattr(heist.actions["heist.boast"], "likelihood", 0)
    figures = json.loads(simulate("heist", "--games", "5", "--json").stdout)
    assert figures["endings"] == {"Clean away": 5}
    assert (figures["actions"]["heist.escape"], figures["actions"]["heist.boast"]) == (5, 0)
    assert figures["length"]["shortest"] <= figures["length"]["median"] <= figures["length"]["longest"]


def test_the_seed_decides_the_games(only_heist):
    first, again, other = (json.loads(simulate("heist", "--seed", seed, "--json").stdout) for seed in "112")
    assert first == again
    assert first["actions"] != other["actions"]


def test_without_json_it_charts_endings_and_actions(only_heist):
    rows = [" ".join(line.split()) for line in simulate("Heist", "--games", "4").stdout.splitlines()]
    assert rows[:2] == ["Heist", "4 games with 2 random players and a GM. 4 finished."]
    assert f"Clean away 4 100% {'█' * 20}" in rows
    assert any(row.startswith("heist.escape 4 1.00") for row in rows)


def test_a_terminal_gets_a_progress_bar_that_stays_out_of_the_figures(only_heist):
    assert simulate("heist", "--json").stderr == ""
    result = CliRunner(env={"TTY_COMPATIBLE": "1", "TERM": "xterm"}).invoke(main, ["simulate", "heist", "--json"])
    assert "Playing" in result.stderr
    assert json.loads(result.stdout)["games"] == 20


@pytest.mark.parametrize(
    ("args", "why"), [(["chess"], "no game called “chess” here: choose from heist."), (["heist", "--games", "0"], "0")]
)
def test_a_bad_request_gets_one_sentence(only_heist, args, why):
    result = simulate(*args)
    assert result.exit_code != 0
    (sentence,) = result.output.splitlines()
    assert why in sentence

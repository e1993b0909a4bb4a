import doctest
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from everloom import DiceError, odds, roll
from everloom.cli import main
from everloom.common.talk import Say

PAGE = (Path(__file__).parents[2] / "docs" / "dice.md").read_text(encoding="utf-8")


def rows_under(heading):
    rows = PAGE.split(heading)[1].split("\n\n")[0].splitlines()[2:]
    assert rows
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows]


def examples(cell):
    found = re.findall("`(.+?)`", cell)
    assert found
    return found


@pytest.mark.parametrize(("typed", "reading", "mean"), rows_under("| Read as | Mean |"))
def test_the_notation_is_read_as_the_page_says(typed, reading, mean):
    for text in examples(typed):
        assert roll(text).reading == reading
        assert float(odds(text).mean) == pytest.approx(float(mean), abs=0.0051)


@pytest.mark.parametrize(("typed", "why", "clear"), rows_under("| Why | Write |"))
def test_what_the_page_refuses_is_refused_and_what_it_offers_rolls(typed, why, clear):
    for text in examples(typed):
        with pytest.raises(DiceError):
            roll(text)
    for text in examples(clear):
        assert roll(text).dice


def test_the_python_examples_give_what_is_shown():
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(PAGE, {}, "dice.md", None, 0))
    assert (result.failed, result.attempted > 0) == (0, True)


def test_the_command_prints_what_is_shown():
    command, shown = re.search(r"```console\n\$ everloom (.*?)\n(.*?)```", PAGE, re.DOTALL).groups()
    output = CliRunner(env={"COLUMNS": "80", "FORCE_COLOR": None}).invoke(main, shlex.split(command)).output
    assert [line.rstrip() for line in output.splitlines()] == shown.splitlines()


def test_every_option_of_odds_is_on_the_page():
    options = [option for parameter in main.get_command(None, "odds").params for option in parameter.opts]
    assert [option for option in options if option.startswith("--") and f"`{option}" not in PAGE] == []


@pytest.mark.parametrize(("typed", "seen_by"), rows_under("| Who sees the roll |"))
def test_talk_rolls_for_those_whom_the_page_names(gm, ana, ben, typed, seen_by):
    seeing = {"Everyone": [gm, ana, ben], "Whoever": [gm, ana, ben], "You": [gm, ana], "The": [gm]}[seen_by.split()[0]]
    for text in examples(typed):
        before = {player.id: len(player.view.log()) for player in (gm, ana, ben)}
        ana.does(Say, text=text, rolling=[2, 5])
        for player in gm, ana, ben:
            results = [line.throw.result for line in player.view.log()[before[player.id] :] if line.throw]
            assert results == (["7"] if player in seeing else [])

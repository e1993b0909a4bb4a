import json

import pytest
from click.testing import CliRunner

from everloom.cli import main


def run(*arguments, columns=60, charset="utf-8"):
    environment = {"COLUMNS": str(columns), "FORCE_COLOR": None, "TTY_COMPATIBLE": "0"}
    return CliRunner(charset, environment).invoke(main, ["odds", *arguments])


def lines(result):
    return [line.rstrip() for line in result.output.splitlines()]


def test_a_chart_has_the_mean_the_spread_and_at_least():
    assert lines(run("2d2", "--at-least", "3")) == [
        "2d2",
        "mean 3.00   spread 0.71   median 3   from 2 to 4",
        "at least 3: 75.00%",
        "",
        "Total  Chance                                      At least",
        "    2  25.00%  █████████████████                       100%",
        "    3  50.00%  ██████████████████████████████████    75.00%",
        "    4  25.00%  █████████████████                     25.00%",
    ]


def test_two_expressions_share_rows_and_a_scale():
    assert lines(run("1d2", "1d2+1", columns=70))[6:] == [
        "A is higher 0%, B is higher 75.00%, tied 25.00%",
        "",
        "Total  Chance  A            At least  Chance  B            At least",
        "    1  50.00%  ███████████      100%                           100%",
        "    2  50.00%  ███████████    50.00%  50.00%  ███████████      100%",
        "    3                             0%  50.00%  ███████████    50.00%",
    ]


def test_a_narrow_plain_terminal_gets_one_chart_under_another():
    result = run("1d2", "1d4", "1d6", columns=40, charset="ascii")
    assert result.output.count("Total") == 3
    assert "    1  50.00%  ##############      100%" in lines(result)
    assert max(map(len, lines(result))) <= 40


def test_a_long_range_fits_a_screen_and_says_where_explosions_were_cut():
    shown = lines(run("40d6!", "--depth", "3", columns=80))
    assert "Explosions are cut after 3 from each die; --depth follows more." in shown
    assert len(shown) <= 45


def test_a_comment_is_shown_as_typed():
    assert lines(run("1[red] # [/b] :smile: \x1b[2J"))[0] == "1 [red]  # [/b] :smile: \ufffd[2J"


def test_json_has_exact_fractions():
    assert json.loads(run("1d2", "--json").output) == {
        "expression": "1d2",
        "reading": "1d2",
        "mean": "3/2",
        "spread": 0.5,
        "cut_at": None,
        "outcomes": {"1": "1/2", "2": "1/2"},
        "at_least": {"1": "1", "2": "1/2"},
    }


def test_json_for_several_is_a_list():
    first, second = json.loads(run("3d6", "1d6!", "--json", "--at-least", "18").output)
    assert (first["outcomes"]["3"], first["at_least"], second["cut_at"]) == ("1/216", {"18": "1/216"}, 9)


def test_csv_holds_nothing_that_a_spreadsheet_would_run():
    assert run("-1d2", "1 # a,b", "--csv").output.splitlines() == [
        "expression,total,chance,at_least,ways,out_of,cut_at",
        "'-1d2,-2,0.5,1.0,1,2,",
        "'-1d2,-1,0.5,0.5,1,2,",
        '"1 # a,b",1,1.0,1.0,1,1,',
    ]


@pytest.mark.parametrize("form", [[], ["--json"], ["--csv"]])
def test_the_longest_fractions_allowed_can_be_printed(form):
    assert run("5029d6kh1", *form).exit_code == 0
    assert "too much work" in run("5030d6kh1", *form).stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["10000d1000000"], "too much work"),
        (["2d6", "1d0"], "In “1d0”: A die needs"),
        (["2d6", "--json", "--csv"], "Choose one"),
        (["2d6", "--depth", "0"], "--depth"),
        (["1"] * 9, "At most 8"),
        ([], "Type some dice"),
    ],
)
def test_a_refusal_is_one_line(arguments, words):
    result = run(*arguments)
    assert (result.exit_code != 0, result.stdout, result.stderr.count("\n")) == (True, "", 1)
    assert words in result.stderr


@pytest.mark.parametrize("typed", ["2d6 + 3", "2d6 +3", "2d6+ 3", "2d6 -1", "2d6 - 1d4", "1d20+5 adv"])
def test_dice_typed_with_spaces_and_no_quotes_are_one_expression(typed):
    first, second = json.loads(run(*typed.split(), "-1d4", "--json").output)
    assert (first["expression"], second["expression"]) == (typed, "-1d4")

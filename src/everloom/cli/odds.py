"""`everloom odds`."""

import csv
import json
import re
import sys
from collections.abc import Sequence

import click

from everloom.dice import DiceError, Odds, odds, printable
from everloom.dice.distribution import DEEPEST, DEPTH
from everloom.dice.errors import quoted

MOST_COMPARED = 8
_CARRIES_ON = re.compile(r"[+*/].*|-\d*|adv|dis", re.IGNORECASE)


# Unknown options are let through so that dice may start with a minus sign.
@click.command("odds", context_settings={"ignore_unknown_options": True})
@click.argument("expressions", metavar="EXPR...", nargs=-1)
@click.option("--at-least", "target", type=int, metavar="N", help="Also give the chance of N or more.")
@click.option(
    "--depth",
    type=click.IntRange(1, DEEPEST),
    default=DEPTH,
    show_default=True,
    help="How many explosions of each die to follow.",
)
@click.option("--json", "as_json", is_flag=True, help="Give exact fractions as JSON: a list, for several.")
@click.option("--csv", "as_csv", is_flag=True, help="Give a row for each total as CSV.")
def command(expressions: tuple[str, ...], target: int | None, depth: int, as_json: bool, as_csv: bool) -> None:
    """Chart the exact odds of dice, or compare several.

    For example: everloom odds 3d6 4d6kh3 "1d20 adv"
    """
    if as_json and as_csv:
        raise click.UsageError("Choose one of --json and --csv.")
    texts = _rejoined(expressions)
    if len(texts) > MOST_COMPARED:
        raise click.UsageError(f"At most {MOST_COMPARED} expressions can be compared at once.")
    compared = [_odds(text, depth, named=len(texts) > 1) for text in texts or [""]]
    if as_json:
        data = [_as_data(each, target) for each in compared]
        click.echo(json.dumps(data if len(data) > 1 else data[0]))
    elif as_csv:
        _write_csv(compared)
    else:
        from everloom.cli._odds_chart import draw

        draw(compared, target)


def _rejoined(words: Sequence[str]) -> list[str]:
    """The shell splits 2d6 + 3 into three words, and it is still one expression."""
    texts: list[str] = []
    for word in words:
        if texts and (_CARRIES_ON.fullmatch(word) or texts[-1].endswith(("+", "-", "*", "/"))):
            texts[-1] += f" {word}"
        else:
            texts.append(word)
    return texts


def _odds(text: str, depth: int, *, named: bool) -> Odds:
    try:
        return odds(text, depth=depth)
    except DiceError as error:
        raise DiceError(f"In {quoted(text)}: {error}" if named else str(error), error.position) from None


def _as_data(exact: Odds, target: int | None) -> dict[str, object]:
    return {
        "expression": exact.expression.text,
        "reading": exact.reading,
        "mean": str(exact.mean),
        "spread": exact.spread,
        "cut_at": exact.cut_at,
        "outcomes": {total: str(chance) for total, chance in exact.items()},
        "at_least": {total: str(exact.at_least(total)) for total in (exact if target is None else [target])},
    }


def _write_csv(compared: Sequence[Odds]) -> None:
    """Whole numbers and decimals only: a spreadsheet would take 1/36 for a date, and -1d6 for a formula."""
    rows = csv.writer(sys.stdout, lineterminator="\n")
    rows.writerow(["expression", "total", "chance", "at_least", "ways", "out_of", "cut_at"])
    for exact in compared:
        name = printable(exact.expression.text).strip()
        name = f"'{name}" if name.startswith(("+", "-")) else name
        left = whole = exact.denominator
        out_of = str(whole)
        for total in exact:
            ways = exact.weights[total]
            rows.writerow([name, total, ways / whole, left / whole, ways, out_of, exact.cut_at])
            left -= ways

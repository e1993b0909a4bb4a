"""`everloom roll`."""

import json

import click
import msgspec

from everloom.dice import Die, Roll, printable, roll


# Unknown options are let through so that dice may start with a minus sign.
@click.command("roll", context_settings={"ignore_unknown_options": True})
@click.argument("words", metavar="EXPR", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Give the total and every die as JSON.")
def command(words: tuple[str, ...], as_json: bool) -> None:
    """Roll dice, such as 4d6kh3 or "1d20+5 adv".

    Dice in (brackets) were dropped or rerolled. A ! marks one that exploded, and a * a success.
    """
    result = roll(" ".join(words))
    click.echo(json.dumps(as_data(result)) if as_json else as_text(result))


def as_data(result: Roll) -> dict[str, object]:
    return {
        "total": result.total,
        "expression": result.expression.text,
        "reading": result.reading,
        "comment": result.comment,
        "labels": result.labels,
        "dice": msgspec.to_builtins(result.dice),
    }


def as_text(result: Roll) -> str:
    headline = f"{click.style(str(result.total), bold=True)}  {printable(result.comment)}".rstrip()
    reading = printable(result.reading)
    return f"{headline}\n{reading}: {' '.join(map(_die, result.dice))}" if result.dice else f"{headline}\n{reading}"


def _die(die: Die) -> str:
    shown = "-0+"[die.face + 1] if die.fudge else str(die.face)
    if die.value != die.face:
        shown += f"->{die.value}"
    shown += "!" * die.exploded + "*" * bool(die.success)
    return shown if die.kept else click.style(f"({shown})", dim=True)

"""`everloom simulate`."""

import json
from collections.abc import Mapping
from fractions import Fraction

import click
from rich.bar import Bar
from rich.console import Console
from rich.progress import track
from rich.table import Column, Table

from everloom.common.seating import MOST_SEATS
from everloom.installed import library
from everloom.kernel import Refusal, counted, percent
from everloom.testing.simulation import Simulation

MOST_GAMES = 1_000_000


@click.command("simulate")
@click.argument("name", metavar="GAME")
@click.option("--games", type=click.IntRange(1, MOST_GAMES), default=20, show_default=True, help="How many to play.")
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True, help="The same seed plays the same.")
@click.option("--players", type=click.IntRange(1, MOST_SEATS - 1), help="How many sit down beside the GM.")
@click.option("--json", "as_json", is_flag=True, help="Give the figures as JSON.")
def command(name: str, games: int, seed: int, players: int | None, as_json: bool) -> None:
    """Have random players play a game: its endings, its length and the use of each action.

    They play by chance and not by sense, so this shows what the rules allow, and not what people would do.
    """
    progress = Console(stderr=True)
    try:
        game = library().game(name.lower())
        others = [other for other in library().games.values() if other is not game]
        simulation = Simulation(game, players or len(game.cast), seed, others)
        for _ in track(range(games), "Playing", console=progress, transient=True, disable=not progress.is_terminal):
            simulation.play_one()
    except Refusal as refusal:
        raise click.ClickException(str(refusal)) from None
    if as_json:
        click.echo(json.dumps(_as_data(simulation)))
    else:
        _draw(simulation)


def _as_data(simulation: Simulation) -> dict[str, object]:
    return {
        "game": simulation.game.name,
        "seed": simulation.seed,
        "players": simulation.players,
        "games": simulation.games,
        "finished": len(simulation.lengths),
        "endings": dict(simulation.endings.most_common()),
        "length": simulation.length,
        "actions": simulation.actions,
    }


def _draw(simulation: Simulation) -> None:
    console, games = Console(markup=False, emoji=False, highlight=False), simulation.games
    console.print(simulation.game.title, style="bold")
    console.print(f"{counted(games, 'game')} with {counted(simulation.players, 'random player')} and a GM.", end=" ")
    console.print(f"{len(simulation.lengths)} finished.")
    if length := simulation.length:
        console.print("Actions to a game: {shortest:g} to {longest:g}, with a median of {median:g}.".format(**length))
        endings = dict(simulation.endings.most_common())
        shares = [percent(Fraction(count, games)) for count in endings.values()]
        console.print("", _chart(("Ending", "Games", "Share"), endings, shares))
    each_game = [f"{count / games:.2f}" for count in simulation.actions.values()]
    console.print("", _chart(("Action", "Uses", "A game"), simulation.actions, each_game))


def _chart(headings: tuple[str, str, str], counts: Mapping[str, int], rates: list[str]) -> Table:
    what, *figures = headings
    chart = Table(what, *(Column(heading, justify="right") for heading in figures), "", box=None, pad_edge=False)
    most = max([1, *counts.values()])
    for (name, count), rate in zip(counts.items(), rates, strict=True):
        chart.add_row(name, f"{count:,}", rate, Bar(most, 0, count, width=20), style="" if count else "dim")
    return chart

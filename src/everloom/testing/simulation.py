"""Many games played at random, to see how a design behaves."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean, median

from everloom.kernel import Commit, Game, World
from everloom.testing.filling import MARKER
from everloom.testing.random_players import RandomPlayers
from everloom.testing.table import Table


@dataclass
class Simulation:
    """A running tally. Tables are built from scratch and ready-made by turns, with no house rules or undoing."""

    game: Game
    players: int
    seed: int = 0
    others: Sequence[Game] = ()
    games: int = 0
    lengths: list[int] = field(default_factory=list)
    """How many actions each finished game took."""
    endings: Counter[str] = field(default_factory=Counter)
    used: Counter[str] = field(default_factory=Counter)

    def play_one(self) -> None:
        seed = self.seed * 2**32 + self.games
        names = (f"Player {number + 1}" for number in range(self.players))
        table = Table(self.game, *names, example=self.games % 2 == 1, seed=seed, others=self.others)
        players, ending = RandomPlayers(table, seed), ""
        for commit in players.play():
            self.used[commit.action] += 1
            ending = ending or _ending(commit, players.home)
        self.games += 1
        if players.finished:
            self.lengths.append(players.steps)
            self.endings[ending] += 1

    @property
    def actions(self) -> dict[str, int]:
        """Every action of the game, the most used first."""
        return {name: self.used[name] for name in sorted(self.game.actions, key=lambda name: -self.used[name])}

    @property
    def length(self) -> dict[str, float] | None:
        if not self.lengths:
            return None
        return {
            "shortest": min(self.lengths),
            "median": median(self.lengths),
            "mean": round(fmean(self.lengths), 1),
            "longest": max(self.lengths),
        }


def _ending(commit: Commit, world: str) -> str:
    """The heading under which this commit ended the world's story, if it did."""
    entry = commit.changes.get(world)
    if not (entry and isinstance(entry.record, World) and entry.record.ended):
        return ""
    headings = [said.line.text for said in commit.said if said.line.style == "heading"]
    return MARKER.sub("…", headings[-1]) if headings else "The end"

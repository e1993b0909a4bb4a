"""A page that is patched after each commit is always the page that would be drawn afresh."""

import pytest

from everloom.installed import library
from everloom.service.news import Change
from everloom.testing import Table
from everloom.testing.random_players import MEDDLING, RandomPlayers
from everloom.web.screen import LOG, Screen, whole_page
from everloom.web.ui import Room


class Watched(Table):
    """A table with a page open for each seat. `shown` holds the last content that each fragment was sent."""

    screens = None

    def keep(self, commit):
        change = Change(self.state, commit, self.state.apply(commit))
        self.commits.append(commit)
        for player in self.everyone if self.screens is not None else ():
            view, screen, shown = self.screens.get(player.id, (None, None, None))
            if view and view.sees_as(player.view):
                patches = screen.after(change.news_for(view), change.drawn)
            else:
                view, screen, shown = self.screens[player.id] = player.view, Screen(player.view, Room()), {}
                patches = screen.whole()
            for verb, key, *content in patches:
                shown[key] = content[0] if verb == "fill" else None
                if verb == "drop":
                    shown[key.rpartition("-")[0]] = None


@pytest.mark.parametrize("game", library().games.values(), ids=library().games)
@pytest.mark.parametrize("example", [False, True])
def test_no_fragment_is_ever_stale(game, example):
    table = Watched(game, "Ana", "Ben", example=example, seed=3, others=library().games.values())
    table.screens = {}
    for step, commit in enumerate(RandomPlayers(table, 3, MEDDLING).play(180)):
        player = table.everyone[step % 3]
        _, _, shown = table.screens[player.id]
        for key, html in whole_page(player.view).items():
            is_a_changed_list = shown[key] is None
            assert key == LOG or is_a_changed_list or shown[key] == html, (step, commit.action, player.name)

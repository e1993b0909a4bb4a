from collections import Counter

from everloom.common.arranging import SetHouseRules
from everloom.testing import RandomPlayers, Table
from tests.testing.heist import heist


def test_actions_are_taken_by_their_likelihood_and_the_weights_given():
    table = Table(heist, "Ana", "Ben", seed=0)
    players = RandomPlayers(table, 0, {"heist.escape": 0, "heist.train": 3})
    used = Counter(commit.action for commit in players.play(1500))
    assert used.total() == 1500
    assert not players.finished
    assert 2.4 < used["heist.train"] / used["heist.steal"] < 3.6
    assert 0.2 < used["heist.share"] / used["heist.boast"] < 0.4
    assert used.keys() <= heist.actions.keys()


def test_they_finish_and_answer_the_questions_left_at_the_end():
    table = Table(heist, "Ana", "Ben", seed=1)
    players = RandomPlayers(table, 1)
    assert "heist.escape" in [commit.action for commit in players.play()]
    assert (players.finished, table.gm.view.prompts()) == (True, [])


def test_at_a_table_with_real_dice_some_are_typed_in():
    table = Table(heist, "Ana", seed=0)
    table.gm.does(SetHouseRules, rules=["real_dice"])
    players = RandomPlayers(table, 0)
    typed = {players.doing[1].dice == [die.face for die in commit.dice] for commit in players.play() if commit.dice}
    assert typed == {True, False}

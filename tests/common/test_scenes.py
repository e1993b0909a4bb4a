from everloom.common.arranging import SetHouseRules
from everloom.common.scenes import CloseStory, EndSession, NewScene, StartSession
from everloom.testing import Table
from tests.testing.heist import OpenEnded


def test_scenes_and_sessions_are_numbered_as_they_come(gm, ana):
    gm.does(NewScene, title="The vault")
    assert gm.refused(StartSession) == "A session is already under way."
    gm.does(EndSession)
    assert (gm.status, ana.status) == ("You: start the next session", "Between sessions.")
    gm.does(StartSession)
    gm.does(NewScene)
    assert ana.story[2:] == ["Scene 2: The vault", "Session 1 ends", "Session 2", "Scene 3"]


def test_the_gm_closes_a_story_only_if_its_game_has_no_ending(gm):
    assert gm.refused(CloseStory) == "This game ends by its own rules."
    table = Table(OpenEnded(), "Ana")
    table.gm.does(CloseStory, words="And so to bed.")
    assert (table["Ana"].story[1:], table["Ana"].status) == (["And so to bed.", "The end"], "The story has ended.")


def test_the_table_is_told_its_house_rules(gm, ana):
    gm.does(SetHouseRules, rules=["real_dice", "greed"])
    gm.does(SetHouseRules)
    assert ana.story[2:] == ["House rules: “Greed” and “Real dice”.", "House rules: none."]

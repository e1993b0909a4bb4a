from everloom.common.scenes import NewScene, Scene, Timeline
from everloom.common.undo import Undo
from everloom.games.x2.abilities import ChangeWeather
from everloom.games.x2.characters import BringIn
from everloom.games.x2.harm import BreakVow, DealHarm, GoTo, SpreadHarm
from everloom.games.x2.paradoxes import AcceptParadox, Displace, TakeOldWounds
from everloom.games.x2.pending import Paradox, Power, StatRoll
from everloom.games.x2.records import fulfilled, vows
from everloom.games.x2.rolling import CallForRoll, RollStat
from everloom.games.x2.spending import HealStat, Rewind
from tests.games.x2.shortcuts import (
    HARMLESS,
    fulfil,
    harm,
    named,
    options,
    paradox,
    points,
    questions,
    set_continuity,
    sheet,
)


def rewind(player, to="The start of this scene", rolling=HARMLESS):
    player.does(Rewind, to=options(player, Rewind, "to")[to], rolling=rolling)


def test_a_rewind_gives_back_the_harm_since_the_chosen_point_and_no_earlier(gm, ana):
    harm(gm, ana, sense=1)
    harm(gm, ana, sense=4)
    rewind(ana, "Just before “Inga Halcro loses 4 Sense.”")
    assert (sheet(ana).health["sense"], points(ana)) == (5, 23)


def test_harm_is_given_back_once_and_never_past_the_maximum(gm, ana):
    harm(gm, ana, sense=4, star=2)
    ana.does(HealStat, stat="sense", rolling=HARMLESS)
    paradox(ana, 14, 1, 2)
    ana.does(TakeOldWounds, lost={"star": 3})
    rewind(ana)
    rewind(ana)
    assert (sheet(ana).health["sense"], sheet(ana).health["star"]) == (6, -2)


def test_harm_still_to_be_spread_goes_only_if_it_was_dealt_since(gm, ana, ben):
    gm.does(DealHarm, character=sheet(ana), their_choice=1)
    gm.does(DealHarm, character=sheet(ben), their_choice=2)
    rewind(ana, "Just before “Magnus Rendall has 2 harm to spread.”")
    assert questions(gm) == ["Ana: spread 1 harm", "Gwen: say what object has changed"]


def test_places_powers_and_open_rolls_go_back_but_moments_and_charges_do_not(gm, ana, ben):
    fulfil(gm)
    gm.does(CallForRoll, character=sheet(ana), stat="star")
    ben.does(GoTo, who=[sheet(ben)], place=named(ben, "The harbour"))
    ben.does(ChangeWeather, what="Fog")
    ben.does(RollStat, stat="star", rolling=[1] * 5)
    rewind(ana)
    assert (sheet(ben).place, gm.view.all(Power), gm.view.all(StatRoll)) == ("", [], [])
    assert (len(fulfilled(gm.view)), sheet(ben).charges) == (1, 0)
    assert questions(gm) == ["Gwen: say what object has changed"]


def test_the_erased_story_stays_readable_and_is_marked(gm, ana):
    harm(gm, ana, sense=1)
    rewind(ana)
    erased = gm.view.one(Timeline)
    struck = [line.text for line in gm.view.log() if erased.since <= line.at < erased.until]
    assert struck[-1] == "Inga Halcro loses 1 Sense."


def test_a_paradox_that_moved_someone_is_not_rewound(gm, ana):
    ana.does(GoTo, who=[sheet(ana)], place=named(ana, "The harbour"))
    paradox(ana, 20)
    gm.does(Displace, place=named(gm, "The old well"))
    rewind(ana)
    assert sheet(ana).place == named(gm, "The old well").id


def test_two_scenes_back_costs_two_with_two_paradoxes_and_one_undo_refunds_it_all(gm, ana):
    harm(gm, ana, star=3)
    ana.does(BreakVow, vow=vows(ana.view, sheet(ana))[2], rolling=[1, 2])
    ana.does(SpreadHarm, lost={"sense": 3})
    gm.does(NewScene, title="The quay")
    before = gm.view.everything()

    rewind(ana, "The start of scene 1", rolling=[2, 3, 4, 11, 11, 1])
    assert (points(gm), [each.number for each in gm.view.all(Paradox)]) == (25, [5, 22])
    assert (gm.view.one(Scene).number, sheet(ana).health["star"], sheet(ana).health["sense"]) == (1, 1, 3)
    assert vows(ana.view, sheet(ana))[2].state == "broken"
    ana.does(AcceptParadox)
    ana.does(AcceptParadox)
    assert points(gm) == 22

    gm.does(Undo)
    assert gm.view.everything() == before


def test_nobody_rewinds_past_the_first_scene_or_further_than_the_pool_can_pay(gm, ana):
    gm.does(NewScene)
    gm.does(NewScene)
    set_continuity(gm, 2)
    offered = options(ana, Rewind, "to")
    assert list(offered) == ["The start of this scene", "The start of scene 2", "The start of scene 1"]
    assert ana.refused(Rewind, to=offered["The start of scene 1"]) == "That costs 3 Continuity, and only 2 is left."


def test_a_rewind_undoes_a_death_by_harm_and_the_question_of_its_manner(gm, ana, ben):
    harm(gm, ana, stunt=30, star=30)
    rewind(ben)
    assert sheet(ana).health == sheet(ana).maximum
    assert questions(gm) == ["Gwen: say what object has changed"]


def test_a_death_stands_once_a_new_character_has_entered(gm, ana, ben):
    harm(gm, ana, stunt=30)
    ana.does(BringIn, character=named(ana, "Sunniva Moar"))
    rewind(ben)
    assert named(gm, "Inga Halcro").standing == "gone"


def test_no_rewind_returns_someone_whom_a_paradox_took(gm, ana, ben):
    harm(gm, ana, stunt=1)
    paradox(ana, 2)
    ana.does(AcceptParadox)
    rewind(ben)
    assert sheet(ana) is None

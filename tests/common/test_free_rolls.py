from everloom.common.free_rolls import MOST_HIDDEN_ROLLS, HiddenRoll, RevealRoll, Roll
from everloom.kernel import Die


def test_a_roll_shows_every_die_and_which_ones_count(ana, ben):
    ana.does(Roll, dice="3d6kh2", rolling=[4, 1, 6])
    throw = ben.view.log()[-1].throw
    assert (throw.result, throw.dice) == ("10", (Die(6, 4), Die(6, 1, counts=False), Die(6, 6)))


def test_a_huge_roll_shows_its_first_hundred_dice(ana):
    ana.does(Roll, dice="150d6", rolling=[2] * 150)
    throw = ana.view.log()[-1].throw
    assert (throw.result, len(throw.dice), throw.verdict) == ("300", 100, "with 50 more dice")


def test_dice_that_cannot_be_read_are_refused_and_leave_nothing(table, ana):
    before = table.state.snapshot()
    assert ana.refused(Roll, dice="2d").endswith(".")
    assert table.state.snapshot() == before


def test_a_blind_roll_is_kept_from_its_roller_until_the_gm_reveals_it(gm, ana, ben):
    ana.does(Roll, dice="1d20", seen_by="blind", rolling=[17])
    assert not any(line.throw for line in ana.view.log())
    assert ana.refused(RevealRoll) == "You know of no hidden roll."
    assert gm.does(RevealRoll, roll=gm.view.one(HiddenRoll)).disclosed
    line = ben.view.log()[-1]
    assert (line.text, line.throw.result) == ("Revealed: Ana had rolled", "17")
    assert not gm.can(RevealRoll)


def test_only_the_latest_hidden_rolls_can_be_revealed(ana):
    for face in range(1, MOST_HIDDEN_ROLLS + 2):
        ana.does(Roll, dice="1d100", seen_by="gm", rolling=[face])
    assert [int(roll.throw.result) for roll in ana.view.all(HiddenRoll)] == [*range(2, MOST_HIDDEN_ROLLS + 2)]

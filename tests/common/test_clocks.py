from everloom.common.clocks import Clock, RemoveClock, RevealClock, StartClock, TickClock


def test_a_clock_fills_and_clears_within_its_segments(gm, ana):
    gm.does(StartClock, name="Guards", segments=4)
    clock = ana.view.one(Clock)
    for steps in (1, 9, -2):
        gm.does(TickClock, clock=clock, steps=steps)
    assert ana.story[-3:] == ["Guards: 1 of 4.", "Guards: the clock is full.", "Guards: 2 of 4."]
    assert gm.refused(TickClock, clock=clock, steps=0) == "That would leave the clock where it is."
    gm.does(RemoveClock, clock=clock)
    assert ana.view.all(Clock) == []


def test_a_hidden_clock_runs_unseen_until_it_is_revealed(gm, ana):
    gm.does(StartClock, name="Guards", hidden=True)
    gm.does(TickClock, clock=gm.view.one(Clock))
    assert (ana.view.all(Clock), ana.story[2:]) == ([], [])
    gm.does(RevealClock, clock=gm.view.one(Clock))
    assert (ana.view.one(Clock).filled, ana.story[2:]) == (1, ["A clock has been running: Guards, 1 of 6."])

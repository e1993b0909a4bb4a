import pytest

from everloom.common.notes import DeleteNote, EditNote, Note, ShareNote, WriteNote
from everloom.common.overrule import Overrule


def bodies(player):
    return {note.heading: note.body for note in player.view.all(Note)}


@pytest.fixture
def plan(ana):
    ana.does(WriteNote, heading="Plan", body="Walk in", shared=True)
    return ana.view.one(Note)


def test_a_note_is_private_until_it_is_shared(gm, ana):
    ana.does(WriteNote, heading="Plan", body="Walk in")
    assert bodies(gm) == {}
    ana.does(ShareNote, note=ana.view.one(Note))
    assert bodies(gm) == {"Plan": "Walk in"}


def test_when_two_edit_one_note_the_later_is_told_and_neither_text_is_lost(plan, gm, ana, ben):
    ana.does(EditNote, note=plan, version=1, heading="Plan", body="Dig")
    ben.does(EditNote, note=plan, version=1, heading="Plan", body="Fly")
    assert bodies(gm) == {"Plan": "Dig", "Plan (Ben’s copy)": "Fly"}
    assert ben.story[-1].startswith("“Plan” was changed while you wrote")
    assert ana.story == ben.story[:-1]


def test_a_stale_editor_does_not_erase_an_overrule(plan, gm, ben):
    gm.does(Overrule, target=f"{plan.id}.body", value="Dig")
    ben.does(EditNote, note=plan, version=1, heading="Plan", body="Fly")
    assert bodies(gm) == {"Plan": "Dig", "Plan (Ben’s copy)": "Fly"}


def test_the_copy_of_a_private_note_is_private_too(gm, ana):
    ana.does(WriteNote, heading="Plan")
    for body in ("On my phone", "On my laptop"):
        ana.does(EditNote, note=ana.view.one(Note), version=1, heading="Plan", body=body)
    assert (len(bodies(ana)), bodies(gm)) == (2, {})


def test_the_longest_text_comes_back_whole_after_a_restart(table, ana):
    body = ("<b>🎲 é\r\n\t“x” & \\ " * 2000)[:20_000]
    ana.does(WriteNote, heading="Saga", body=body)
    table.restart()
    assert bodies(ana) == {"Saga": body}
    assert "20,000 characters at most" in ana.refused(WriteNote, heading="Saga", body=body + "!")


def test_only_its_author_or_the_gm_deletes_a_shared_note(plan, gm, ben):
    assert ben.refused(DeleteNote, note=plan) == "You have no note to delete."
    gm.does(DeleteNote, note=plan)
    assert bodies(ben) == {}

from hypothesis import given, settings
from hypothesis import strategies as st

from everloom.kernel import EVERYONE, GM, NOBODY, only
from everloom.kernel.audience import in_world, is_wider, together

SEATS = ("a", "b", "c")
audiences = st.just(EVERYONE) | st.lists(st.sampled_from(SEATS)).map(lambda seats: only(*seats))


def admitted(audience):
    return {seat for seat in (*SEATS, "a stranger") if {"*", seat} & set(audience)}


@settings(derandomize=True, deadline=None)
@given(audiences, audiences)
def test_audiences_behave_as_the_sets_of_those_whom_they_admit(one, other):
    assert admitted(together(one, other)) == admitted(one) | admitted(other)
    assert is_wider(one, other) == bool(admitted(one) - admitted(other))


def test_an_audience_has_one_spelling():
    assert (only("b", "a", "b"), only()) == (("a", "b"), NOBODY)


def test_the_gm_of_an_audience_is_the_chair_of_one_world():
    assert in_world(only(GM, "a"), "here") == ("a", "gm:here")

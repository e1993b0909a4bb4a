import pytest

from everloom.dice import DiceError, Die, roll


class Script:
    def __init__(self, *faces):
        self.faces, self.asked = list(faces), []

    def __call__(self, count, sides):
        self.asked.append((count, sides))
        return [self.faces.pop(0) for _ in range(count)]


@pytest.mark.parametrize(
    ("text", "faces", "total", "kept"),
    [
        ("0d6", [], 0, []),
        ("4d6kh3", [2, 6, 1, 4], 12, [2, 6, 4]),
        ("4d6kl1", [2, 6, 1, 4], 1, [1]),
        ("5d6dl1dh1", [2, 6, 1, 4, 4], 10, [2, 4, 4]),
        ("2d6kh3", [2, 6], 8, [2, 6]),
        ("2d6!", [6, 2, 6, 3], 17, [6, 2, 6, 3]),
        ("2d6xo", [6, 2, 6], 14, [6, 2, 6]),
        ("2d6ro1", [1, 2, 1], 3, [2, 1]),
        ("2d6rr1", [1, 2, 1, 5], 7, [2, 5]),
        ("2d6!kh2", [6, 2, 5], 11, [6, 5]),
        ("2d6kh1!", [6, 2, 5], 11, [6, 5]),
        ("2d6kl1!", [6, 2], 2, [2]),
        ("2d6min2ro1", [1, 3], 5, [1, 3]),
        ("2d6ro1min2", [1, 3, 1], 5, [3, 1]),
        ("3d6!cs>=5+1", [6, 4, 5, 5], 4, [6, 4, 5, 5]),
        ("1d20+5 adv", [3, 17], 22, [17]),
        ("1d20+5 dis", [3, 17], 8, [3]),
        ("2+1d6*3-8/2/2", [4], 12, [4]),
        ("(1d6-8)/2", [1], -4, [1]),
    ],
)
def test_modifiers_and_arithmetic_apply_in_the_order_typed(text, faces, total, kept):
    result = roll(text, Script(*faces))
    assert result.total == total
    assert [die.face for die in result.dice] == faces
    assert [die.face for die in result.dice if die.kept] == kept


def test_each_die_says_what_became_of_it():
    result = roll("(3d6ro1xomin3dl1cs>=5[fire]+1d4)[all]", Script(1, 2, 6, 4, 5, 3))
    assert result.dice == (
        Die(6, 1, 1, kept=False, rerolled=True, label="fire"),
        Die(6, 2, 3, kept=False, label="fire"),
        Die(6, 6, 6, exploded=True, success=True, label="fire"),
        Die(6, 4, 4, success=False, label="fire"),
        Die(6, 5, 5, success=True, label="fire"),
        Die(4, 3, 3, label="all"),
    )
    assert (result.total, result.labels) == (5, ("fire", "all"))


def test_a_source_is_asked_once_for_each_term_and_each_round():
    script = Script(6, 6, 1, 6, 2, 3, 4, 4)
    roll("3d6!+0d4+2d8", script)
    assert script.asked == [(3, 6), (2, 6), (1, 6), (2, 8)]


def test_fudge_dice_are_asked_for_as_d3_and_d66_as_two_d6():
    script = Script(1, 2, 3, 3, 5, 6, 1)
    result = roll("3dF+2d66", script)
    assert script.asked == [(3, 3), (4, 6)]
    assert [(die.sides, die.face, die.fudge) for die in result.dice] == [
        (3, -1, True),
        (3, 0, True),
        (3, 1, True),
        (66, 35, False),
        (66, 61, False),
    ]
    assert result.total == 96


@pytest.mark.parametrize("faces", [[], [1], [1, 2, 3], [0, 1], [1, 7]])
def test_faces_that_do_not_fit_the_dice_are_refused(faces):
    with pytest.raises(DiceError, match="2 faces from 1 to 6"):
        roll("2d6", lambda count, sides: faces)


def test_an_exception_from_a_source_passes_through():
    with pytest.raises(IndexError):
        roll("2d6", Script(1))

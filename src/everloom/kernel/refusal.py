"""How the rules say no."""


class Refusal(Exception):
    """One sentence that a player can act on. `field` names the input at fault, if one is."""

    def __init__(self, sentence: str, *, field: str = "") -> None:
        super().__init__(sentence)
        self.field = field


class DiceWanted(Refusal):
    """The player is rolling real dice, and the action needs more faces than they have typed in."""

    def __init__(self, count: int, sides: int, why: str) -> None:
        super().__init__(f"Roll {count}d{sides} and type in what you see.")
        self.count, self.sides, self.why = count, sides, why

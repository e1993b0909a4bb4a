"""A playthrough as each seat saw it. `EVERLOOM_RECORD=1` writes each game's `playthrough.txt` afresh."""

import os
from pathlib import Path

from everloom.kernel import listed


class Transcript:
    """After each step: the new lines with who could read them, then what each seat is told to do."""

    def __init__(self, table):
        self.table = table
        self._written = []

    def step(self, player, action, **args):
        lines, seats = self.take(player, action, args), self.table.everyone
        self._written.append(self.heading(player, action))
        for line in lines:
            readers = [seat.name for seat in seats if line in seat.view.log()]
            speaker = line.speaker and f"({line.speaker}) "
            self._written.append(
                f"  {'All' if len(readers) == len(seats) else listed(readers)} read: {speaker}{line.text}"
            )
            if throw := line.throw:
                faces = " ".join(str(die.face) for die in throw.dice)
                self._written.append(f"      {throw.why}: [{faces}] {throw.result}, {throw.verdict}")
        self._written += [*(f"    {seat.name:4} {self.told(seat)}" for seat in seats), ""]

    def take(self, player, action, args):
        return [said.line for said in player.does(action, **args).said]

    def heading(self, player, action):
        return f"{player.name}: {action.label}"

    def told(self, seat):
        return f"> {seat.status}"

    def is_as_recorded(self, beside):
        """It reads as the file beside that test does, and the table is the same after a restart."""
        recorded, text = Path(beside).with_name("playthrough.txt"), "\n".join(self._written) + "\n"
        if os.environ.get("EVERLOOM_RECORD"):
            recorded.write_text(text, encoding="utf-8")
        assert text == recorded.read_text(encoding="utf-8")
        played = self.table.gm.view.everything()
        self.table.restart()
        assert self.table.gm.view.everything() == played

"""What a finished roll comes to: steps off the countdown, harm to an opponent, or a side of a contest."""

from everloom.games.tales.conditions import can_pay
from everloom.games.tales.pending import Contest, Thrown, attempts
from everloom.games.tales.questions import Attempt, drop_moot_questions
from everloom.games.tales.records import Kid, Npc, Trouble
from everloom.kernel import EVERYONE, Play, counted


def settle(play: Play, attempt: Attempt, successes: int) -> None:
    if successes and (opponent := play.find(Npc, attempt.opponent)):
        if opponent.immune and attempt.skill == "force":
            play.say(EVERYONE, f"Force does nothing to {opponent.name}. Find another way.")
        else:
            harm(play, opponent)
    if contest := play.find(Contest, attempt.contest):
        _score(play, contest, attempt.kid, successes)
    if successes and attempt.in_trouble and (trouble := play.first(Trouble)):
        count_down(play, trouble, successes)


def let_stand(play: Play, thrown: Thrown) -> None:
    play.remove(thrown)
    kid = thrown.whose(play)
    play.say(EVERYONE, f"{kid.name}’s roll stands." if thrown.successes else f"{kid.name} fails. The story moves on.")
    settle(play, thrown, thrown.successes)


def close(play: Play, attempt: Attempt) -> None:
    """Play has moved on: dice that have fallen stand, and a roll that was never made is called off."""
    if isinstance(attempt, Thrown):
        let_stand(play, attempt)
        return
    play.remove(attempt)
    if contest := play.find(Contest, attempt.contest):
        play.say(EVERYONE, "The contest is called off.", style="note")
        end_contest(play, contest)


def end_contest(play: Play, contest: Contest) -> None:
    """With nothing left to win, the other side neither rolls nor pushes."""
    play.remove(contest, *(attempt for attempt in attempts(play) if attempt.contest == contest.id))


def close_all(play: Play, *, in_trouble: bool = False) -> None:
    """Closing one can close another, so each is looked for afresh."""
    while attempt := next((each for each in attempts(play) if each.in_trouble or not in_trouble), None):
        close(play, attempt)


def tidy(play: Play) -> None:
    """Follow through on a change to the kids."""
    while stuck := next((each for each in play.all(Thrown) if not can_pay(play, each.whose(play))), None):
        let_stand(play, stuck)
    drop_moot_questions(play)


def harm(play: Play, opponent: Npc) -> None:
    if opponent.broken:
        return
    opponent = play.change(opponent, conditions=opponent.conditions + 1)
    tally = f"takes a Condition: {opponent.conditions} of {opponent.breaks_at}"
    play.say(EVERYONE, f"{opponent.name} {'is Broken, and out of the scene' if opponent.broken else tally}.")


def count_down(play: Play, trouble: Trouble, steps: int) -> None:
    trouble = play.change(trouble, left=max(0, trouble.left - steps))
    if trouble.left:
        play.say(EVERYONE, f"The countdown falls to {trouble.left}.")
    else:
        end_trouble(play, trouble, "Zero: the kids pull it off")


def end_trouble(play: Play, trouble: Trouble, how: str) -> None:
    play.remove(trouble)
    play.say(EVERYONE, how, style="heading")
    for attempt in attempts(play):
        if attempt.in_trouble:
            play.remove(attempt)
            if isinstance(attempt, Thrown):
                settle(play, attempt, attempt.successes)


def _score(play: Play, contest: Contest, kid: str, successes: int) -> None:
    scores = {**contest.scores, kid: successes}
    if len(scores) < len(contest.sides):
        play.change(contest, scores=scores)
        return
    play.remove(contest)
    winner, loser = sorted(contest.sides, key=scores.__getitem__, reverse=True)
    first, second = play.get(Kid, winner).name, play.get(Kid, loser).name
    best = counted(scores[winner], "success", "successes")
    if scores[winner] == scores[loser]:
        play.say(EVERYONE, f"{first} and {second} tie, with {best} each. Nothing changes.")
    else:
        play.say(EVERYONE, f"{first} beats {second}, by {best} to {scores[loser]}.")

"""Short ways to look at a table, and to bring it to the point that a test is about."""

from everloom.common.arranging import SetHouseRules
from everloom.common.overrule import Overrule
from everloom.games.tales.calling import CallForRoll, Help
from everloom.games.tales.harm import GiveCondition
from everloom.games.tales.pending import attempt_of
from everloom.games.tales.records import kid_of
from everloom.games.tales.rolling import Roll

ALL_FOUR = ["upset", "scared", "exhausted", "injured"]


def kid(player):
    return kid_of(player.view, player.id)


def named(player, kind, start):
    return next(each for each in player.view.all(kind) if each.label.startswith(start))


def questions(player):
    view = player.view
    return [f"{view.name(prompt.asked)}: {prompt.question(view)}" for prompt in view.prompts()]


def last_throw(player):
    return [line.throw for line in player.view.log() if line.throw][-1]


def overrule(gm, record, value_name, value):
    gm.does(Overrule, target=f"{record.id}.{value_name}", value=str(value))


def house_rule(gm, rule):
    gm.does(SetHouseRules, rules=[rule.key])


def give(player, *conditions):
    for condition in conditions:
        player.table.gm.does(GiveCondition, kid=kid(player), condition=condition)


def call(player, skill, *helpers, **more):
    player.table.gm.does(CallForRoll, kid=kid(player), skill=skill, **more)
    called = attempt_of(player.view, kid(player))
    for helper in helpers:
        helper.does(Help, roll=called)
    return called


def roll(player, skill, faces, *helpers, **more):
    call(player, skill, *helpers, **more)
    player.does(Roll, rolling=faces)

"""A GM who does anything at all, to reach states that no one would think of writing down."""

from contextlib import suppress
from random import Random

from affray.engine.dice.questions import Answer, Choice
from affray.engine.errors import AffrayError
from affray.engine.session.session import Session
from affray.engine.turn import acting, gm_tools, roster
from affray.engine.turn.actions import Intent
from affray.storage.examples import example
from affray.systems import system_for

NAMES = ["Żółw", 'Old "Tom"', "back\\slash", "<b>Grub</b>", "龍 🐉", "{0} %s"]


def started(game, seed=0):
    session = Session(system_for(game), example(game), Random(seed))
    session.begin(roll=False)
    _finish(session)
    return session


def wandered(game, seed=0, moves=30):
    session = started(game, seed)
    for _ in range(moves):
        wander(session)
    return session


def wander(session):
    """One move, which may be refused."""
    moves = [_act, Session.next_turn, _use_tool, _add, _remove, Session.undo, Session.redo]
    [move] = session.dice.choices(moves, [12, 5, 3, 1, 0.5, 1.5, 1])
    with suppress(AffrayError):
        if session.fight.round:
            move(session)
        else:
            session.begin(roll=False)
        _finish(session)
    session.cancel()


def write_notes(session, text):
    session.do("Edit the notes", lambda _, fight: setattr(fight, "notes", text))


def _finish(session):
    while asked := session.question:
        if isinstance(asked.question, Choice):
            options = [option.id for option in asked.question.options if not option.closed]
            session.answer(Answer(choice=session.dice.choice(options)))
        else:
            session.roll()


def _anyone(session):
    return session.dice.choice(list(session.fight.fighters))


def _act(session):
    system, fight, dice = session.system, session.fight, session.dice
    intent = Intent(_anyone(session), next(iter(system.rules.actions)), _anyone(session), override=True)
    likely = list(system.present.suggested(fight, intent))[:2]
    action = dice.choice(likely if likely and dice.random() < 0.5 else list(system.rules.actions))
    session.act(acting.with_habits(system, fight, intent._replace(action=action)))


def _use_tool(session):
    tool, key = session.dice.choice(gm_tools.all_tools(session.system)), _anyone(session)
    values = {setting.id: _value(setting, session.dice) for setting in tool.settings}
    session.do(tool.label, lambda table, fight: gm_tools.use(tool, table, fight, [key], values))


def _value(setting, dice):
    if setting.choices:
        return dice.choice(list(setting.choices))
    if isinstance(setting.default, bool):
        return dice.random() < 0.5
    if isinstance(setting.default, int):
        return dice.randint(setting.low, min(setting.high, max(setting.low, 0) + 8))
    return dice.choice(NAMES)


def _add(session):
    system, dice = session.system, session.dice
    recruit = roster.recruit(system, dice.choice(list(system.creatures)).revised(name=dice.choice(NAMES)))
    session.do("Add", lambda table, fight: roster.add(system, table, fight, recruit))


def _remove(session):
    key = _anyone(session)
    if len(session.fight.fighters) > 2:
        session.do(
            "Remove", lambda table, fight: roster.remove(session.system, table, fight, [fight.fighters[key]])
        )

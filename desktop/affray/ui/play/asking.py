"""Words the present state of play as a prompt."""

from textwrap import shorten
from typing import Any

from affray.engine.dice.questions import Choice, Initiative, Question
from affray.engine.session.step import Asked
from affray.engine.turn import acting, roster
from affray.ui.play.answering import OPTION
from affray.ui.play.modes import shown
from affray.ui.play.play import EXTRA, Play
from affray.ui.play.prompt import CANCEL, COMMAND, DIGITS, Command, KeyHint, Prompt

_BACK = KeyHint(
    "Backspace", "Back", "⌫", "Deletes a digit, then an answer, then reopens the action just finished"
)
_OVERRULE = KeyHint("Ctrl+Enter", "Go ahead anyway", tip="The log will say that the GM overruled the rule")
_LONGEST_NOTES = 600


def _command(command: Command, label: str) -> KeyHint:
    return KeyHint(COMMAND + command.name, label, command.value)


_PREPARING = (
    _command(Command.ADD_PARTY, "Add the party"),
    _command(Command.PASTE, "Paste stat blocks"),
    _command(Command.LIBRARY, "Library"),
    _command(Command.ENCOUNTER, "Notes and rules"),
    _command(Command.FORECAST, "Forecast"),
    _command(Command.ROSTER, "Print the roster"),
)


def prompt(play: Play) -> Prompt:
    asked = play.session.question
    if play.mode:
        return play.mode.prompt()
    if asked is None:
        return _between_actions(play)
    if isinstance(asked.question, Choice):
        return _choice(play, asked, asked.question)
    return _die(play, asked)


def _extras(play: Play) -> list[KeyHint]:
    taken = () if play.session.step else [action.key for action in play.session.system.rules.actions.values()]
    keys, seen = [], {*taken}
    for n, (_, option) in enumerate(play.extras()):
        keys.append(KeyHint(f"{EXTRA}{n}", option.label, "" if option.key in seen else option.key))
        seen.add(option.key)
    return keys


def _choice(play: Play, asked: Asked, choice: Choice) -> Prompt:
    best = play.answering.pointed or choice.best
    keys = [
        KeyHint(
            OPTION + option.id,
            option.label,
            option.key,
            option.closed,
            option.id == best,
            bool(option.closed),
        )
        for option in choice.options
        if not (option.extra and option.closed)
    ]
    if play.answering.refused:
        keys.append(_OVERRULE)
    hint = "Press an option's key"
    if choice.leads_on:
        hint += f", or just give the roll for {choice.option(choice.best).label}"
    text, pad = ("", DIGITS) if choice.leads_on else (None, "")
    return Prompt(
        f"{choice.name}, {asked.who}", choice.prompt, text, hint, (*keys, *_extras(play), _BACK), pad
    )


def _die(play: Play, asked: Asked) -> Prompt:
    question, redirect = asked.question, play.answering.redirect
    who = asked.who if redirect is None else play.session.fight.fighters[redirect]
    keys = [KeyHint("Y", "Yes"), KeyHint("N", "No")] if question.takes_verdict else []
    if question.rollable and redirect is None:
        keys.append(KeyHint("Enter", "Roll on", lit=True) if who.app_rolls else KeyHint("R", "Roll"))
    return Prompt(
        f"{question.name}, {who}",
        "" if isinstance(question, Initiative) and who is not asked.who else question.prompt,
        play.answering.text,
        _hint(question),
        (*keys, *_extras(play), _BACK, CANCEL),
        _pad(question),
    )


def _hint(question: Question[Any]) -> str:
    return question.hint[:1].upper() + question.hint[1:]


def _pad(question: Question[Any]) -> str:
    others = "".join(character for character in question.characters if character not in DIGITS + "=")
    return DIGITS + others + "=" * (question.takes_total or question.takes_verdict)


def _between_actions(play: Play) -> Prompt:
    session, intent = play.session, play.declaration.highlighted()
    if not session.fight.fighters:
        hint = "Type a count and a name, such as 5 gob, and press Enter"
        return Prompt("No one is here yet", hint=hint, keys=_PREPARING[:3])
    if not session.fight.round:
        hint = "Ctrl+U marks the selected as surprised. You type only the players' initiative"
        keys: tuple[KeyHint, ...] = (KeyHint("I", "Roll initiative", lit=True), *_PREPARING)
        return Prompt("Ready to start", shorten(session.fight.notes, _LONGEST_NOTES), None, hint, keys)
    last = (*_extras(play), *([_BACK] if session.last and session.last.intent else []))
    over = roster.is_over(session.system, session.fight)
    last += (_command(Command.AFTERMATH, "Aftermath")._replace(lit=True),) * over
    next_turn = KeyHint("Space", "Next turn", lit=not over)
    if intent is None:
        return Prompt("No one is acting", keys=(next_turn, *last))
    actor, action = session.fight.fighters[intent.actor], session.system.rules.actions[intent.action]
    refusals = acting.refusals(session.system, session.fight, intent)
    if action.targets == "opponent" and intent.target is None and actor.status == "fighting":
        if not session.fight.opponents(actor):
            return Prompt("No opponent is left", keys=(next_turn, *last))
        keys = (KeyHint("T", "Choose a target", lit=True), *last)
        return Prompt(action.label, "no target yet", "", "Or type the roll first: it is kept", keys, DIGITS)
    if refusals:
        overrule = () if any(refusal.final for refusal in refusals) else (_OVERRULE,)
        text = shown(play.held) or None
        return Prompt(action.label, refusals[0].rule, text, keys=(next_turn, *overrule, *last))
    try:
        asked = session.first_question(intent)
    except Exception:
        # This is only a look ahead. The fault is told when the action is really taken.
        asked = None
    if asked is None or isinstance(asked.question, Choice):
        return Prompt(action.label, action.rule, keys=(KeyHint("Enter", "Take it", lit=True), *last))
    question, attack = asked.question, action.targets == "opponent"
    verdicts = (
        (KeyHint("Y", "Hit"), KeyHint("N", "Miss")) if attack else (KeyHint("Y", "Yes"), KeyHint("N", "No"))
    )
    roll = KeyHint("Enter", "Roll", lit=True) if asked.who.app_rolls else KeyHint("R", "Roll")
    keys = (*verdicts * question.takes_verdict, *[roll] * question.rollable, *last)
    name = action.label if asked.who.id == actor.id else f"{question.name}, {asked.who}"
    return Prompt(name, question.prompt, "", _hint(question), keys, _pad(question))

"""Words the present state of play as a prompt."""

from collections.abc import Collection, Sequence
from textwrap import shorten
from typing import Any

from affray.engine.dice.questions import Choice, Initiative, Question, RollUnder
from affray.engine.session.step import Asked
from affray.engine.turn import roster
from affray.engine.turn.actions import Intent
from affray.ui.kit.hints import KeyHint
from affray.ui.play.answering import OPTION
from affray.ui.play.modes import shown
from affray.ui.play.play import EXTRA, Play
from affray.ui.play.prompt import CANCEL, DIGITS, Prompt, command_hint
from affray.ui.play.shortcuts import SHORTCUTS, Command

_BACK = KeyHint(
    "Backspace", "Back", "⌫", "Deletes a digit, then an answer, then reopens the action just finished"
)
_OVERRULE = KeyHint(
    SHORTCUTS[Command.OVERRULE], "Go ahead anyway", tip="The log will say that the GM overruled the rule"
)
_LONGEST_NOTES = 600
_RESULT_LINES = 3


def prompt(play: Play) -> Prompt:
    shown, rows = _prompt(play), {} if play.mode else play.row_letters()
    taken = "".join(f". Type the roll's {key} as Shift+{key}" for key in shown.pad if key in rows)
    return shown._replace(keys=shifted(shown.keys, rows), hint=shown.hint + taken)


def _prompt(play: Play) -> Prompt:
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
    hint = "Click a button or press its key"
    if choice.leads_on:
        hint += f", or just give the roll for {choice.option(choice.best).label}"
        if not asked.who.profile.on_paper:
            keys.append(_roll("Roll", by_app=False))
    text, pad = ("", DIGITS) if choice.leads_on else (None, "")
    return Prompt(
        f"{choice.name}, {asked.who}", choice.prompt, text, hint, (*keys, *_extras(play), _BACK), pad
    )


def _die(play: Play, asked: Asked) -> Prompt:
    question, redirect = asked.question, play.answering.redirect
    who = asked.who if redirect is None else play.session.fight.fighters[redirect]
    keys = [KeyHint("Y", "Yes"), KeyHint("N", "No")] if question.takes_verdict else []
    if question.rollable and redirect is None:
        keys.append(_roll("Roll on" if who.app_rolls else "Roll", by_app=who.app_rolls))
    return Prompt(
        f"{question.name}, {who}",
        "" if isinstance(question, Initiative) and who is not asked.who else _at_whom(play) + question.prompt,
        play.answering.text,
        _hint(question) + _others_waiting(play),
        (*keys, *_extras(play), _BACK, CANCEL),
        _pad(question),
        kind="grave" if question.grave else "question",
    )


def _roll(label: str, *, by_app: bool) -> KeyHint:
    return KeyHint("Enter" if by_app else "R", label, lit=by_app, rolls=True)


def _at_whom(play: Play) -> str:
    """Which of several targets a missile or a blast has come to."""
    step = play.session.step
    if step is None or step.intent is None or not step.intent.others or step.struck is None:
        return ""
    return f"At {play.session.fight.fighters[step.struck]}: "


def _others_waiting(play: Play) -> str:
    return (
        ". A lit row's letter takes that roll first"
        if play.session.step and play.session.step.waiting
        else ""
    )


def shifted(keys: Sequence[KeyHint], rows: Collection[str]) -> tuple[KeyHint, ...]:
    """A button whose letter names a row just now shows that it takes Shift."""
    return tuple(
        key._replace(shown=f"Shift+{cap}")
        if (cap := key.key if key.shown is None else key.shown) in rows
        else key
        for key in keys
    )


def _hint(question: Question[Any]) -> str:
    if isinstance(question, RollUnder) and not question.rollable:
        return "The player has the number, so say how the roll went"
    return question.hint[:1].upper() + question.hint[1:]


def _pad(question: Question[Any]) -> str:
    others = "".join(character for character in question.characters if character not in DIGITS + "=")
    return DIGITS + others + ("=" if question.takes_total or question.takes_verdict else "")


def _between_actions(play: Play) -> Prompt:
    session, declaration = play.session, play.declaration
    if not session.fight.fighters:
        hint = "Type a count and a name, such as 5 gob, and press Enter"
        return Prompt("No one is here yet", hint=hint)
    if not session.fight.round:
        hint = "Affray rolls for the foes, and asks you for the players' initiative"
        opposed = len({fighter.side for fighter in session.fight.fighters.values()}) > 1
        keys: tuple[KeyHint, ...] = (
            KeyHint("I", "Roll initiative", lit=opposed),
            command_hint(Command.SURPRISE, "Mark the selected as surprised"),
        )
        name = "Ready to start" if opposed else "Only one side is here so far"
        return Prompt(name, shorten(session.fight.notes, _LONGEST_NOTES), None, hint, keys)
    last = (*_extras(play), *([_BACK] if session.last and session.last.intent else []))
    over = roster.is_over(session.system, session.fight)
    if over:
        last += (command_hint(Command.AFTERMATH, "Aftermath")._replace(lit=True),)
    next_turn = KeyHint("Space", "Next turn", lit=not over)
    intent = declaration.highlighted()
    if intent is None:
        return Prompt("No one is acting", keys=(next_turn, *last))
    actor, (label, _) = session.fight.fighters[intent.actor], _named(play, intent)
    lacks_target = declaration.needs_target(intent) and actor.status == "fighting"
    # The GM may still strike the fallen, or flee, by choosing that action.
    unopposed = lacks_target and not session.fight.opponents(actor)
    if unopposed or (over and not (declaration.insisted or play.held)):
        name = "The fight is over" if over else "No opponent is left"
        return _result(play)._replace(name=name, keys=(next_turn, *last))
    if play.turn_is_played:
        return _result(play)._replace(keys=(next_turn, *last))
    if lacks_target and declaration.named is None:
        keys = (KeyHint("T", "Choose a target", lit=True), *last)
        hint = "Click the target in the turn order. A roll that you type first is kept"
        return Prompt(label, "no target yet", "", hint, keys, DIGITS)
    if lacks_target:
        return Prompt(label, "no target yet", "", _naming(play, intent), (CANCEL,), DIGITS)
    if refusals := declaration.refusals(intent):
        overrule = () if any(refusal.final for refusal in refusals) else (_OVERRULE,)
        text = shown(play.held) or None
        label = label if actor.status == "fighting" else "The turn is over"
        return Prompt(label, refusals[0].rule, text, _naming(play, intent), (next_turn, *overrule, *last))
    if declaration.named is not None:
        ready = _ready(play, intent, (CANCEL,))
        return ready._replace(hint=_naming(play, intent))
    return _ready(play, intent, last)


def _named(play: Play, intent: Intent) -> tuple[str, str]:
    """The action's name and rule, or those of the spell or special attack that it stands for."""
    action = play.session.system.rules.actions[intent.action]
    for setting in play.declaration.settings(intent):
        value = str(intent.settings.get(setting.id, setting.default))
        if (setting.listed or setting.searched) and value in setting.choices:
            return setting.choices[value], setting.notes.get(value, action.rule)
    return action.label, action.rule


def _result(play: Play) -> Prompt:
    last, blow = play.session.last, play.session.latest_blow
    if last is None or last.intent is None:
        return Prompt("The turn is played", kind="result")
    told = [line.text for line in last.lines if line.kind != "reminder"]
    return Prompt(blow.verdict if blow else "Done", "\n".join(told[-_RESULT_LINES:]), kind="result")


def _naming(play: Play, intent: Intent) -> str:
    if play.declaration.named is None:
        return ""
    takes = play.declaration.takes(intent)
    if (
        takes.shape
        and not play.declaration.named
        and play.session.fight.fighters[intent.actor].at is not None
    ):
        return "Click or press the letter of a row to aim at, and the line ticks those inside. Then roll"
    if takes.partly:
        return "Click or press the letter of each row inside, twice for partly inside. Then roll"
    if takes.area:
        return "Click or press the letter of a row to put it in or take it out. Then roll"
    if takes.several:
        return f"Click or press the letters of up to {takes.most} rows, and one may come twice. Then roll"
    return "A row's letter or a click chooses whom. Then roll"


def _ready(play: Play, intent: Intent, last: tuple[KeyHint, ...]) -> Prompt:
    """An action that is legal, with the question that it would begin with."""
    action, (label, rule) = play.session.system.rules.actions[intent.action], _named(play, intent)
    try:
        asked = play.session.first_question(intent)
    except Exception:
        # This is only a look ahead. The fault is told when the action is really taken.
        asked = None
    if asked is None or isinstance(asked.question, Choice):
        return Prompt(label, rule, keys=(KeyHint("Enter", "Take it", lit=True), *last))
    question, keys = asked.question, []
    if question.takes_verdict:
        yes, no = ("Hit", "Miss") if action.targets == "opponent" else ("Yes", "No")
        keys += [KeyHint("Y", yes), KeyHint("N", no)]
    if question.rollable:
        keys.append(_roll("Roll", by_app=asked.who.app_rolls))
    name = label if asked.who.id == intent.actor else f"{question.name}, {asked.who}"
    # A blow that cannot miss begins with its location or its damage.
    other = "" if question.takes_verdict or question.name in name else f"{question.name}: "
    return Prompt(name, other + question.prompt, "", _hint(question), (*keys, *last), _pad(question))

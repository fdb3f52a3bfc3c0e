"""Words the present state of play as a prompt."""

from affray.engine import acting
from affray.engine.questions import Choice, Initiative
from affray.engine.step import Asked
from affray.ui.play.answering import OPTION
from affray.ui.play.modes import shown
from affray.ui.play.play import EXTRA, Play
from affray.ui.play.prompt import CANCEL, DIGITS, Key, Prompt

_BACK = Key(
    "Backspace", "Back", "⌫", "Deletes a digit, then an answer, then reopens the action just finished"
)
_OVERRULE = Key("Ctrl+Enter", "Go ahead anyway", tip="The log will say that the GM overruled the rule")


def prompt(play: Play) -> Prompt:
    asked = play.session.question
    if play.mode:
        return play.mode.prompt()
    if asked is None:
        return _between_actions(play)
    if isinstance(asked.question, Choice):
        return _choice(play, asked, asked.question)
    return _die(play, asked)


def _extras(play: Play) -> list[Key]:
    taken = () if play.session.step else [action.key for action in play.session.system.actions.values()]
    keys, seen = [], {*taken}
    for n, (_, option) in enumerate(play.extras()):
        keys.append(Key(f"{EXTRA}{n}", option.label, "" if option.key in seen else option.key))
        seen.add(option.key)
    return keys


def _choice(play: Play, asked: Asked, choice: Choice) -> Prompt:
    best = play.answering.pointed or choice.best
    keys = [
        Key(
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
    keys = [Key("Y", "Yes"), Key("N", "No")] if question.takes_verdict else []
    if question.rollable and redirect is None:
        keys.append(Key("Enter", "Roll on", lit=True) if who.app_rolls else Key("R", "Roll"))
    others = "".join(character for character in question.characters if character not in DIGITS + "=")
    total = "=" if question.takes_total or question.takes_verdict else ""
    return Prompt(
        f"{question.name}, {who}",
        "" if isinstance(question, Initiative) and who is not asked.who else question.prompt,
        play.answering.text,
        question.hint[:1].upper() + question.hint[1:],
        (*keys, *_extras(play), _BACK, CANCEL),
        DIGITS + others + total,
    )


def _between_actions(play: Play) -> Prompt:
    session, intent = play.session, play.declaration.highlighted()
    if not session.fight.fighters:
        return Prompt(
            "No one is here yet", hint="Type 5 gob in the Add box, or paste stat blocks with Ctrl+V"
        )
    if not session.fight.round:
        hint = "Foes roll once a group. Type the players' totals as they are called"
        return Prompt("Ready to start", hint=hint, keys=(Key("I", "Roll initiative", lit=True),))
    last = (*_extras(play), *([_BACK] if session.last and session.last.intent else []))
    next_turn = Key("Space", "Next turn", lit=True)
    if intent is None:
        return Prompt("No one is acting", keys=(next_turn, *last))
    actor, action = session.fight.fighters[intent.actor], session.system.actions[intent.action]
    refusals = acting.refusals(session.system, session.fight, intent)
    if action.targets == "opponent" and intent.target is None and actor.status == "fighting":
        if not session.fight.opponents(actor):
            return Prompt("No opponent is left", hint="F8 shows the aftermath", keys=(next_turn, *last))
        keys = (Key("T", "Choose a target", lit=True), *last)
        return Prompt(action.label, "no target yet", "", "Or type the roll first: it is kept", keys, DIGITS)
    if refusals:
        overrule = () if any(refusal.final for refusal in refusals) else (_OVERRULE,)
        text = shown(play.held) or None
        return Prompt(action.label, refusals[0].rule, text, keys=(next_turn, *overrule, *last))
    if not action.targets:
        return Prompt(action.label, action.rule, keys=(Key("Enter", "Take it", lit=True), *last))
    roll = Key("Enter", "Roll", lit=True) if actor.app_rolls else Key("R", "Roll")
    keys = (Key("Y", "Hit"), Key("N", "Miss"), roll, *last)
    return Prompt(action.label, "type the roll", "", "", keys, DIGITS + "=")

"""What the action panel shows: who acts, the actions on offer, and the highlighted one's modifiers."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from affray.engine.dice.sums import signed
from affray.engine.model import Value
from affray.engine.state.fighter import Fighter
from affray.engine.turn.actions import Intent, Preview, Setting
from affray.ui.kit.hints import KeyHint
from affray.ui.play.asking import shifted
from affray.ui.play.declaration import Offer
from affray.ui.play.finding import Find
from affray.ui.play.play import FORBIDDEN, Play
from affray.ui.play.prompt import COMMAND
from affray.ui.play.shortcuts import SHORTCUTS, Command

# The keys of the modifiers' buttons, followed by a term's reason, a setting's id, or an alternative's place.
TERM, SETTING, ALTERNATIVE = "term:", "setting:", "alternative:"
_OTHER = "Other"


class ActionRow(NamedTuple):
    offer: Offer
    intent: Intent
    key: str
    label: str
    cost: str
    # The number to roll against, or the rule that closes the action.
    summary: str
    closed: bool
    highlighted: bool
    tip: str
    # Its odds can be worked out.
    has_odds: bool
    # It is aimed at an opponent, so its damage can be charted.
    attacks: bool
    # The chance to land, the mean damage, and the chance of the worst or of the action's own effect.
    odds: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return self.offer.action


class Panel(NamedTuple):
    actor: Fighter
    # "Goblin 1 ×2, Orc (partly)".
    targets: str
    # What is left of the turn.
    budget: str
    # The weapon, and the way to all the actions.
    choices: tuple[KeyHint, ...]
    rows: tuple[ActionRow, ...]
    # Every action by its heading, in place of `rows`, while the GM asks for them all.
    groups: tuple[tuple[str, tuple[ActionRow, ...]], ...]
    # The highlighted action, with its words, settings, preview and buttons. None once the turn is played.
    intent: Intent | None
    label: str
    rule: str
    settings: Sequence[Setting]
    preview: Preview
    modifiers: tuple[KeyHint, ...]
    # The actor's special rules and notes, each under its name.
    special_rules: tuple[tuple[str, str], ...]
    # The GM has moved on from the last action, and is lining up another.
    fresh: bool


def panel(play: Play) -> Panel | None:
    """None while no one is acting."""
    declaration, system, fight = play.declaration, play.session.system, play.session.fight
    intent = declaration.highlighted()
    if intent is None:
        return None
    actor, played = fight.fighters[intent.actor], play.turn_is_played
    refused = played or declaration.needs_target(intent) or any(r.final for r in declaration.refusals(intent))
    action = system.rules.actions[intent.action]
    preview = Preview() if refused else action.preview(fight, intent)
    settings = () if played else declaration.settings(intent)
    # A list that is being searched needs the room, and the eye.
    searching = isinstance(play.mode, Find)
    # One who has left the fight in its own turn has nothing to choose from.
    bare = searching or (actor.status != "fighting" and play.session.step is None)
    last = play.session.last
    rows = () if play.all_actions or bare else _suggested(play, actor, intent, played=played)
    # The result names its own target, until a row gives the odds against someone.
    aimed = any(row.attacks and row.intent.target for row in rows)
    done = last.intent if played and last and not aimed else None
    notes = [("Notes", actor.profile.notes)] if actor.profile.notes.strip() else []
    return Panel(
        actor=actor,
        targets=_targets(play, done or intent),
        budget=system.present.budget(fight, actor) if actor.id == fight.turn else "out of turn (Esc returns)",
        choices=shifted(_choices(play, actor, intent), play.row_letters()),
        rows=rows,
        groups=_groups(play, actor) if play.all_actions and not searching else (),
        intent=None if played else intent,
        label=action.label,
        rule=action.rule,
        settings=settings,
        preview=preview,
        modifiers=()
        if play.all_actions or bare
        else shifted([*_setting_keys(intent, settings, preview), *term_keys(preview)], play.row_letters()),
        special_rules=() if bare else (*system.present.special_rules(fight, actor), *notes),
        fresh=declaration.insisted,
    )


def _targets(play: Play, intent: Intent) -> str:
    fighters, declaration = play.session.fight.fighters, play.declaration
    action = play.session.system.rules.actions[intent.action]
    usual = () if declaration.target is None or action.targeting else (declaration.target,)
    names = []
    for key, count in Counter(intent.targets or usual).items():
        more = " (partly)" if key in intent.partly else f" ×{count}" if count > 1 else ""
        names.append(fighters[key].name + more)
    return "" if intent.targets == (intent.actor,) else ", ".join(names)


def _choices(play: Play, actor: Fighter, intent: Intent) -> tuple[KeyHint, ...]:
    weapons = play.session.system.rules.weapons(actor)
    weapon = weapons.get(intent.weapon or "") or next(iter(weapons.values()), "")
    keys = [KeyHint("W", weapon, tip="The weapon. W or a click takes the next one in hand")] if weapon else []
    if play.all_actions:
        told = "Also list what a rule forbids just now. You can overrule it"
        keys += [
            KeyHint(".", "Fewer", lit=True),
            KeyHint(FORBIDDEN, "Forbidden too", "", told, play.forbidden_too),
        ]
    elif play.session.step is None:
        keys.append(KeyHint(".", "All actions"))
    return tuple(keys)


def _suggested(play: Play, actor: Fighter, intent: Intent, *, played: bool) -> tuple[ActionRow, ...]:
    declaration = play.declaration
    own = declaration.offer_of(intent)
    if play.session.step or declaration.named is not None:
        return (_row(play, own, intent, highlighted=True),)
    offers = [offer for action in declaration.suggested() for offer in declaration.offers(actor, action)]
    rows = [
        _row(play, offer, intent, highlighted=not played)
        if offer == own
        else _row(play, offer, declaration.intent(actor, offer))
        for offer in dict.fromkeys([*offers, own])
    ]
    if played:
        rows = [row for row in rows if not _spent_for_every_foe(play, actor, row.intent)]
    # Once the actor has acted, what that has closed is no news.
    return tuple(row for row in rows if row.highlighted or not (row.closed and (played or declaration.taken)))


def _spent_for_every_foe(play: Play, actor: Fighter, intent: Intent) -> bool:
    """After a kill there is no target, and so no refusal that would close the action's row."""
    declaration, foes = play.declaration, play.session.fight.opponents(actor)
    return declaration.needs_target(intent) and all(
        declaration.refusals(intent._replace(target=foe.id)) for foe in foes
    )


def _groups(play: Play, actor: Fighter) -> tuple[tuple[str, tuple[ActionRow, ...]], ...]:
    declaration, system = play.declaration, play.session.system
    headings = {action: heading for heading, ids in system.present.action_groups.items() for action in ids}
    groups: dict[str, list[ActionRow]] = {heading: [] for heading in (*system.present.action_groups, _OTHER)}
    for offer, intent in play.choosing.possible(actor):
        row = _row(play, offer, intent, highlighted=declaration.insisted and offer == play.choosing.offer())
        if play.forbidden_too or not row.closed:
            groups[headings.get(offer.action, _OTHER)].append(row)
    return tuple(
        (heading, tuple(sorted(rows, key=lambda row: row.label.casefold())))
        for heading, rows in groups.items()
        if rows
    )


def _row(play: Play, offer: Offer, intent: Intent, *, highlighted: bool = False) -> ActionRow:
    declaration, action = play.declaration, play.session.system.rules.actions[offer.action]
    label, rule, key = action.label, action.rule, action.key
    for setting in declaration.settings(intent) if offer.setting else ():
        if setting.id == offer.setting:
            label, rule = setting.choices[offer.choice], setting.notes.get(offer.choice, rule)
            # The action's key takes whichever of its rows is lined up.
            lined_up = declaration.intent(play.session.fight.fighters[intent.actor], Offer(action.id))
            key = key if offer == declaration.offer_of(lined_up) else ""
    reasons = [] if declaration.needs_target(intent) else [r.rule for r in declaration.refusals(intent)]
    closed = bool(reasons)
    if closed:
        summary = reasons[0]
    elif declaration.needs_target(intent):
        summary = ""
    else:
        preview = action.preview(play.session.fight, intent)
        summary, reasons = preview.summary, [f"{s.total} = {s}" if s.known else str(s) for s in preview.sums]
    return ActionRow(
        offer=offer,
        intent=intent,
        key=key,
        label=label,
        # A special action has a cost of its own, which its summary gives.
        cost="" if offer.setting else action.cost,
        summary=summary,
        closed=closed,
        highlighted=highlighted,
        tip="\n".join([label if offer.setting else f"{label} ({action.cost})", rule, *reasons]),
        has_odds=not closed
        and bool(intent.targets)
        and action.roll_for_odds(play.session.fight, intent) is not None,
        attacks=action.targets == "opponent",
    )


def term_keys(preview: Preview) -> list[KeyHint]:
    keys = {}
    for total in preview.sums:
        for term in (*total.modifiers, *total.ignored):
            off = term in total.ignored
            words = f"{total.base.reason}: {term}" if total is not preview.sums[0] else str(term)
            told = f"{total}\nClick to {'count it again' if off else 'leave it out of this roll'}"
            keys[words] = KeyHint(TERM + term.id, words, "", told, lit=not off, closed=off, quiet=True)
    return list(keys.values())


def _setting_keys(intent: Intent, settings: Sequence[Setting], preview: Preview) -> list[KeyHint]:
    keys, steps = [], []
    compared = {alternative.setting for alternative in preview.alternatives}
    values = {setting.id: intent.settings.get(setting.id, setting.default) for setting in settings}
    for setting in settings:
        value = values[setting.id]
        if setting.id in compared or setting.listed:
            continue
        if setting.step:
            told = f"{setting.label}: now {signed(int(value))}. {setting.help}"
            steps += [KeyHint(sign, setting.step_words(sign == "+"), tip=told, quiet=True) for sign in "-+"]
        elif setting.prominent or value != setting.default:
            told = f"{_words(setting, value)}\n{setting.notes.get(str(value), setting.help)}".strip()
            changed = value != setting.default
            # A switch that is off needs only its name.
            words = _words(setting, value) if changed or setting.searched else _name(setting)
            if changed and setting.for_zone and setting.choices:
                # What it costs is among the modifiers.
                words = f"{setting.label}: {value}"
            keys.append(KeyHint(SETTING + setting.id, words, setting.key, told, lit=changed))
    for n, alternative in enumerate(preview.alternatives):
        chosen = values.get(alternative.setting) == alternative.value
        keys.append(KeyHint(f"{ALTERNATIVE}{n}", alternative.words, "", "Click, or press + or −", lit=chosen))
    told = "\n".join(f"{s.label} ({s.key})" if s.key else s.label for s in settings)
    more = (
        [
            KeyHint(
                COMMAND + Command.OPTIONS,
                "More…",
                "",
                f"All the options ({SHORTCUTS[Command.OPTIONS]})\n{told}",
                quiet=True,
            )
        ]
        if any(not setting.listed for setting in settings)
        else []
    )
    return [*keys, *steps, *more]


def _name(setting: Setting) -> str:
    plain = setting.default is False or setting.for_zone
    return setting.label if plain else _words(setting, setting.default)


def _words(setting: Setting, value: Value) -> str:
    if setting.choices:
        return f"{setting.label}: {setting.choices.get(str(value), value)}"
    if isinstance(value, bool):
        return f"{setting.label}: {'yes' if value else 'no'}"
    return f"{setting.label}: {value}"

"""The casting roll, channelling, and the spells that hurt. What other spells do is the GM's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from affray.engine.dice.questions import TenSided, Test
from affray.engine.dice.sums import Sum, Term, chain
from affray.engine.dice.table import Table
from affray.engine.session.log import Line
from affray.engine.state.effects import terms
from affray.engine.turn.actions import Intent, Preview, Refusal, Setting
from affray.systems.wfrp2e.actions.action_rolls import attempt
from affray.systems.wfrp2e.actions.costs import (
    HALF,
    WfrpAction,
    action,
    halves_in_hand,
    hindrances,
    refuse,
    spend,
    target_of,
)
from affray.systems.wfrp2e.actions.shooting import SIGHT
from affray.systems.wfrp2e.actions.skills import skill_chance, untrained
from affray.systems.wfrp2e.attack.apply import strike
from affray.systems.wfrp2e.attack.damage import fury_rule, harm_of, soak_of
from affray.systems.wfrp2e.attack.location import HIT
from affray.systems.wfrp2e.attack.modifiers import Manner
from affray.systems.wfrp2e.attack.plan import plan_attack
from affray.systems.wfrp2e.harm.insanity import gain_insanity
from affray.systems.wfrp2e.harm.wounds import hit
from affray.systems.wfrp2e.sheet.spells import Spell
from affray.systems.wfrp2e.sheet.tables import CASTING_IN_ARMOUR
from affray.systems.wfrp2e.state.conditions import CHANNELLED
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of

_TOUCH = Manner(melee_only=True, purpose="touch")
_UNLISTED = "Another spell"
_NUMBER = Setting("number", "Casting Number", 6, low=1, high=99, prominent=True)
_INGREDIENT = Setting("ingredient", "Ingredient", 0, high=3)
_CURSES = {2: "a minor", 3: "a major", 4: "a catastrophic"}


class Cast(NamedTuple):
    total: int
    all_ones: bool
    # The most dice that show one number.
    matching: int


@dataclass(frozen=True, slots=True)
class _CastingDice(TenSided[Cast]):
    # Hedge Magic's die comes last and is not summed. Dark Magic drops the lowest of the others.
    dark: bool = False
    hedge: bool = False

    def read(self, faces: Sequence[int]) -> Cast:
        summed = sorted(faces[: len(faces) - self.hedge])[self.dark :]
        return Cast(sum(summed), max(summed) == 1, max(Counter(faces).values()))


def spells(caster: WfrpFighter, *, harmful: bool) -> dict[str, Spell]:
    return {spell.name: spell for spell in caster.profile.spells if (spell.kind != "other") == harmful}


def _spell(caster: WfrpFighter, intent: Intent) -> Spell:
    known = spells(caster, harmful=intent.action == "cast")
    name = str(intent.settings.get("spell", next(iter(known), "")))
    return known.get(name) or Spell(name=_UNLISTED, casting_number=intent.number("number") or 6)


def _bonus(fight: WfrpFight, caster: WfrpFighter, intent: Intent) -> Sum:
    own, profile = snapshot_of(caster, fight.options), caster.profile
    shield = any(way and way.weapon.special == "shield" for way in (own.hands.main, own.hands.off))
    burden = CASTING_IN_ARMOUR.get(own.stats.heaviest or "", 0)
    eased = profile.divine and own.has("armoured-casting")
    modifiers = [
        Term(profile.magic * caster.has("channelled"), "channelling"),
        Term(intent.number("ingredient"), "ingredient"),
        Term(burden, "armour"),
        Term(-shield, "shield"),
        Term(min(3, shield - burden) * eased, "Armoured Casting"),
        *terms(caster.effects, "casting"),
    ]
    return Sum.of(Term(0, f"{_dice(caster, intent)}d10"), modifiers, known=False, ignore=intent.ignored)


def _dice(caster: WfrpFighter, intent: Intent) -> int:
    most = max(1, caster.profile.magic)
    return min(most, intent.number("pool") or most)


def _cast(table: Table, fight: WfrpFight, intent: Intent) -> None:
    caster = fight.fighters[intent.actor]
    spell, bonus = _spell(caster, intent), _bonus(fight, caster, intent)
    done = caster.casting[1] if caster.casting and caster.casting[0] == spell.name else 0
    needed, channelled = max(1, spell.halves - done), caster.has("channelled")
    halves = min(needed, halves_in_hand(fight, caster) or needed)
    spend(fight, caster, halves)
    if halves < needed:
        caster.casting = (spell.name, done + halves)
        if channelled:
            caster.gain(CHANNELLED)
        table.note("{} is casting {}: {} of {} half actions", caster, spell.name, done + halves, spell.halves)
        return
    caster.has_cast = True
    if _works(table, fight, caster, spell, bonus, _dice(caster, intent)) and spell.kind != "other":
        _strike(table, fight, caster, spell, intent)


def _works(table: Table, fight: WfrpFight, caster: WfrpFighter, spell: Spell, bonus: Sum, dice: int) -> bool:
    own = snapshot_of(caster, fight.options)
    if not own.known:
        works = table.ask(caster, Test("Casting", Sum.of(Term(0, f"CN {spell.casting_number}"), known=False)))
        table.note("{} {} {}", caster, "casts" if works else "fails to cast", spell.name)
        return works
    dark, hedge = own.has("dark-magic"), own.has("hedge-magic")
    why = f"{chain(bonus.modifiers)} against CN {spell.casting_number}"
    why += ", dropping the lowest" * dark + ", the last die not summed" * hedge
    cast = table.ask(caster, _CastingDice("Casting", dice + dark + hedge, why, dark, hedge))
    total = cast.total + bonus.total
    works = total >= spell.casting_number and not cast.all_ones
    verb = "casts" if works else "fails to cast"
    table.note("{} {} {}: {} against {}", caster, verb, spell.name, total, spell.casting_number)
    if cast.matching > 1:
        table.record(_curse, caster, cast.matching)
    if cast.all_ones and not caster.profile.mindless:
        table.note("Every die shows 1, so the spell fails whatever its total")
        if not attempt(table, caster, "Will Power", own.chance("wp")):
            gain_insanity(table, caster)
    return works


def _curse(caster: WfrpFighter, matching: int) -> Line:
    if caster.profile.divine:
        return Line(f"Wrath of the Gods falls on {caster}: roll on its table", "grave")
    return Line(f"Tzeentch's Curse on {caster}: roll {_CURSES[min(4, matching)]} manifestation", "grave")


def _strike(table: Table, fight: WfrpFight, caster: WfrpFighter, spell: Spell, intent: Intent) -> None:
    """Missiles go round the chosen targets in turn."""
    targets = [target_of(fight, intent), *(fight.fighters[key] for key in intent.others)]
    if spell.kind == "touch":
        plan = plan_attack(fight, caster, targets[0], _TOUCH, intent)
        fight.turn_on(caster, targets[0])
        if strike(table, fight, caster, targets[0], plan) != HIT or not spell.damage:
            return
    own = snapshot_of(caster, fight.options)
    mighty = spell.kind == "missile" and own.has("mighty-missile")
    bonuses = [Term(spell.damage, spell.name), Term(int(mighty), "Mighty Missile")]
    for number in range(spell.missiles if spell.kind == "missile" else 1):
        target = targets[number % len(targets)]
        if target.status == "fighting":
            table.begin_attack(target)
            soak = soak_of(snapshot_of(target, fight.options).exposure, magical=True)
            harm = harm_of(
                bonuses,
                soak,
                attacker=own,
                fury=fury_rule(fight.options.house, in_the_party=caster.side == "party"),
                confirm=own.chance("wp"),
                helpless=target.has("helpless"),
            )
            hit(table, fight, caster, target, spell.name, harm, intent.zone)


def _refusals(fight: WfrpFight, intent: Intent) -> list[Refusal]:
    caster = fight.fighters[intent.actor]
    if intent.action == "cast" and not spells(caster, harmful=True):
        return [Refusal(f"{caster} has no missile or touch spell: add one to the profile", final=True)]
    own = refuse(
        (not caster.profile.magic and not caster.profile.on_paper, f"{caster} has no Magic"),
        (caster.has_cast, "Only one spell a round, and it is already cast"),
        (not intent.settings.get("sight", True), "A magic missile needs line of sight"),
    )
    return [*own, *hindrances(fight, caster, intent.action, HALF)]


def _settings(fight: WfrpFight, intent: Intent) -> list[Setting]:
    caster, harmful = fight.fighters[intent.actor], intent.action == "cast"
    names = [*spells(caster, harmful=harmful), *[_UNLISTED] * (not harmful)] or [_UNLISTED]
    most = max(1, caster.profile.magic)
    return [
        Setting("spell", "Spell", names[0], {n: n for n in names}, "B", kept_by="actor", prominent=True),
        Setting("pool", "Dice", most, low=1, high=most, step=1, prominent=most > 1),
        SIGHT if harmful else _NUMBER._replace(prominent=len(names) == 1),
        _INGREDIENT,
    ]


def _preview(fight: WfrpFight, intent: Intent) -> Preview:
    caster = fight.fighters[intent.actor]
    spell, bonus = _spell(caster, intent), _bonus(fight, caster, intent)
    return Preview(f"{spell.name}, CN {spell.casting_number}", (bonus,))


def _channel(table: Table, fight: WfrpFight, caster: WfrpFighter, intent: Intent) -> None:
    if attempt(table, caster, "Channelling", skill_chance(snapshot_of(caster, fight.options), "Channelling")):
        caster.gain(CHANNELLED)
        table.note("{} channels, and adds Magic to a spell cast next", caster)
    else:
        table.note("{} fails to channel", caster)


CAST = WfrpAction(
    "cast",
    "Cast at a foe",
    "Q",
    "varies",
    "A missile or touch spell. Up to Magic d10s must reach its Casting Number.",
    _cast,
    _refusals,
    _settings,
    _preview,
    "opponent",
)
CAST_OTHER = WfrpAction(
    "cast-other",
    "Cast any spell",
    "Shift+Q",
    "varies",
    "The casting roll for a spell whose effect the GM applies.",
    _cast,
    _refusals,
    _settings,
    _preview,
)
CHANNEL = action(
    "channel",
    "Channel",
    "Shift+Z",
    HALF,
    "A WP test that adds Magic to a spell cast next.",
    _channel,
    lambda fight, caster, intent: untrained(caster, "Channelling"),
)

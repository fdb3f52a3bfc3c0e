"""A casting as it is declared: the spell, its dice, and what the roll gains and loses."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from affray.engine.abilities.record import Amount
from affray.engine.abilities.standing import settled
from affray.engine.dice.sums import Sum, Term
from affray.engine.turn.actions import Intent
from affray.systems.wfrp2e.magic.repertoire import kind_of, repertoire
from affray.systems.wfrp2e.sheet.profile import Stats
from affray.systems.wfrp2e.sheet.spells import Spell
from affray.systems.wfrp2e.sheet.tables import CASTING_IN_ARMOUR
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import Snapshot, snapshot_of

# For a spell that is on no sheet: the GM gives its Casting Number, and applies its effect.
UNLISTED = "Another spell"
USUAL_NUMBER = 6
_WARPSTONE = 3
_AVERAGE_DIE = 5.5
# The Magic of Living magic, by the least number in the group.
_LIVING_MAGIC = ((9, 3), (3, 2), (1, 1))


class Casting(NamedTuple):
    spell: Spell
    # "arcane", "divine" or "dark".
    kind: str
    # The caster's as the casting starts, which no curse then weakens.
    magic: int
    # The dice that are summed, and whether Dark Magic and Hedge Magic each add one more.
    dice: int
    dark: bool
    hedge: bool
    bonus: Sum
    halves: int
    warpstone: bool
    circle: bool

    @property
    def needed(self) -> int:
        """On the dice."""
        return self.spell.casting_number - self.bonus.total


def living_group(fight: WfrpFight, caster: WfrpFighter) -> list[WfrpFighter]:
    """Those who share the caster's Living magic, or no one if it has none."""
    if not snapshot_of(caster, fight.options).has("living-magic"):
        return []
    allies = [other for other in fight.present() if other.side == caster.side]
    return [ally for ally in allies if snapshot_of(ally, fight.options).has("living-magic")]


def magic_of(fight: WfrpFight, caster: WfrpFighter) -> int:
    if group := living_group(fight, caster):
        return next(magic for least, magic in _LIVING_MAGIC if len(group) >= least)
    return snapshot_of(caster, fight.options).magic


def usual_spell(caster: WfrpFighter) -> str:
    """The one being cast, or else the best missile, or else the first that is meant for a foe."""
    return (None if caster.casting else _best_missile(caster.profile.stats)) or first_spell(caster)


@lru_cache(maxsize=128)
def _best_missile(stats: Stats) -> str | None:
    """The most damage, of those that an average casting roll reaches."""
    magic = max(1, stats.profile.magic)

    def average(amount: Amount) -> float:
        return settled(amount, lambda _: magic) + _AVERAGE_DIE * amount.dice

    damage = {
        name: average(spell.missile.count) * (average(spell.missile.amount) + _AVERAGE_DIE)
        for name, spell in repertoire(stats).spells.items()
        if spell.missile and not spell.needs and spell.casting_number <= ceil(_AVERAGE_DIE * magic)
    }
    return max(damage, key=damage.__getitem__, default=None)


def first_spell(caster: WfrpFighter) -> str:
    """The one being cast, or else the first that is meant for a foe. Released scripts rely on this."""
    known = repertoire(caster.profile.stats).spells
    if caster.casting and caster.casting[0] in (*known, UNLISTED):
        return caster.casting[0]
    return next((name for name, spell in known.items() if spell.hostile), next(iter(known), UNLISTED))


def spell_of(caster: WfrpFighter, intent: Intent) -> Spell:
    name = str(intent.settings.get("spell") or usual_spell(caster))
    return repertoire(caster.profile.stats).spells.get(name) or _unlisted(intent.number("number"))


@lru_cache(maxsize=128)
def _unlisted(casting_number: int) -> Spell:
    return Spell(name=UNLISTED, casting_number=casting_number or USUAL_NUMBER, reach="self")


def most_halves(spell: Spell, magic: int) -> int:
    if spell.most_halves is None:
        return spell.halves
    return max(spell.halves, settled(spell.most_halves, lambda _: magic))


def casting_of(fight: WfrpFight, intent: Intent) -> Casting:
    caster, given = fight.fighters[intent.actor], intent.settings
    own, spell, magic = snapshot_of(caster, fight.options), spell_of(caster, intent), magic_of(fight, caster)
    kind = kind_of(own.stats, spell)
    dice = max(1, min(magic, intent.number("pool") or magic))
    # Without the option, the dice are those that a script written for the first release expects.
    schooled = fight.options.special_rules == "run" and _knows_arcane_language(own)
    modifiers = [
        Term(magic if caster.has("channelled") else 0, "channelling", "channelling"),
        Term(
            spell.ingredient if given.get("with_ingredient") else intent.number("ingredient"),
            "ingredient",
            "ingredient",
        ),
        Term(_WARPSTONE if given.get("warpstone") else 0, "warpstone", "warpstone"),
        *_armour(own, divine=kind == "divine"),
        *own.terms("casting", [spell.lore.lower()]),
    ]
    return Casting(
        spell=spell,
        kind=kind,
        magic=magic,
        dice=dice,
        dark=kind == "dark" or (own.has("dark-magic") and bool(given.get("dark", True))),
        hedge=own.has("hedge-magic") and not schooled,
        bonus=Sum.of(Term(0, f"{dice}d10"), modifiers, known=False, ignore=intent.ignored),
        halves=max(spell.halves, min(most_halves(spell, magic), intent.number("halves"))),
        warpstone=bool(given.get("warpstone")),
        circle=kind != "divine" and bool(given.get("circle")),
    )


def _knows_arcane_language(own: Snapshot) -> bool:
    return any("arcane language" in skill.lower() for skill in own.profile.skills)


def _armour(own: Snapshot, *, divine: bool) -> list[Term]:
    """Only the heaviest kind worn counts, and a shield besides."""
    held = (own.hands.main, own.hands.off)
    shield = -1 if any(each and each.weapon.special == "shield" for each in held) else 0
    worn = CASTING_IN_ARMOUR.get(own.stats.heaviest or "", 0)
    terms = [Term(worn, "armour", "armour"), Term(shield, "shield", "shield")]
    for easing in own.terms("divine armour") if divine else ():
        terms.append(easing._replace(value=min(easing.value, -sum(term.value for term in terms))))
    return terms

"""The Cast action, and Channelling."""

from collections.abc import Mapping
from functools import lru_cache

from affray.engine.dice.table import Table
from affray.engine.state.effects import Effect
from affray.engine.turn.actions import Alternative, Intent, Preview, Refusal, Setting, Targets
from affray.systems.wfrp2e.abilities import wards
from affray.systems.wfrp2e.abilities.conjuring import why_nothing_to_enchant
from affray.systems.wfrp2e.actions.action_rolls import attempt
from affray.systems.wfrp2e.actions.costs import (
    HALF,
    WfrpAction,
    action,
    halves_in_hand,
    hindrances,
    refuse,
    spend,
)
from affray.systems.wfrp2e.actions.shooting import SIGHT
from affray.systems.wfrp2e.actions.skills import skill_chance, untrained
from affray.systems.wfrp2e.magic.casting_roll import prospect, roll_to_cast
from affray.systems.wfrp2e.magic.declared import (
    UNLISTED,
    USUAL_NUMBER,
    Casting,
    casting_of,
    magic_of,
    most_halves,
    spell_of,
    usual_spell,
)
from affray.systems.wfrp2e.magic.effect import take_effect
from affray.systems.wfrp2e.magic.repertoire import kind_of, repertoire
from affray.systems.wfrp2e.magic.targets import chosen, takes, target_refusals
from affray.systems.wfrp2e.sheet.profile import Stats
from affray.systems.wfrp2e.sheet.spells import Spell
from affray.systems.wfrp2e.state.conditions import CHANNELLED, STAGGERED
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of

NUMBER = Setting("number", "Casting Number", USUAL_NUMBER, low=1, high=99, prominent=True)
INGREDIENT = Setting("ingredient", "Ingredient", 0, high=3, help="What it adds to the casting roll.")
DARK = Setting(
    "dark",
    "Dark Magic",
    True,
    kept_by="actor",
    prominent=True,
    help="One more die, and the lowest is dropped.",
)
_CIRCLE = Setting("circle", "Protective circle", help="One casting die may be rolled again.")
_WARPSTONE = Setting("warpstone", "Warpstone token", help="+3, but each match is one step worse.")
_ANSWERED = Effect(
    "Kept waiting", ("answered",), ends="next action", text="The spell works after one more half action."
)


def _cast(table: Table, fight: WfrpFight, intent: Intent) -> None:
    caster, casting = fight.fighters[intent.actor], casting_of(fight, intent)
    spell = casting.spell
    if _already_answered(caster, spell):
        spend(fight, caster, HALF)
        take_effect(table, fight, intent, casting)
        return
    for target in _attacked(fight, intent, spell):
        if not wards.braves(table, fight, caster, target, melee=spell.reach == "touch"):
            return
    if _spend_time(table, fight, caster, casting):
        _complete(table, fight, intent, casting)
    if spell.hostile:
        caster.target = intent.target


def _complete(table: Table, fight: WfrpFight, intent: Intent, casting: Casting) -> None:
    caster, spell = fight.fighters[intent.actor], casting.spell
    caster.has_cast = True
    cast = roll_to_cast(table, fight, caster, casting)
    if cast.waits and not halves_in_hand(fight, caster):
        _wait(caster, spell, works=cast.works)
        return
    if cast.waits:
        spend(fight, caster, HALF)
    if cast.works:
        take_effect(table, fight, intent, casting)


def _attacked(fight: WfrpFight, intent: Intent, spell: Spell) -> list[WfrpFighter]:
    """Those whose wards bear on the spell. Only a touch or a missile is an attack."""
    return chosen(fight, intent, spell) if spell.missile or (spell.hostile and spell.reach == "touch") else []


def _spend_time(table: Table, fight: WfrpFight, caster: WfrpFighter, casting: Casting) -> bool:
    """Whether the casting is now complete. A long one goes on over unbroken turns."""
    name = casting.spell.name
    done = caster.casting[1] if caster.casting and caster.casting[0] == name else 0
    needed, channelled = max(1, casting.halves - done), caster.has("channelled")
    halves = min(needed, halves_in_hand(fight, caster) or needed)
    spend(fight, caster, halves)
    if halves == needed:
        return True
    caster.casting = (name, done + halves)
    if channelled:
        caster.gain(CHANNELLED)
    table.note("{} is casting {}: {} of {} half actions", caster, name, done + halves, casting.halves)
    return False


def _wait(caster: WfrpFighter, spell: Spell, *, works: bool) -> None:
    """The half action that the gods ask for comes out of the next turn."""
    if works:
        caster.casting = (spell.name, spell.halves)
        caster.gain(_ANSWERED)
    else:
        caster.gain(STAGGERED.lasting(1))


def _already_answered(caster: WfrpFighter, spell: Spell) -> bool:
    return caster.casting is not None and caster.casting[0] == spell.name and caster.has("answered")


def _refusals(fight: WfrpFight, intent: Intent) -> list[Refusal]:
    caster = fight.fighters[intent.actor]
    own, spell = snapshot_of(caster, fight.options), spell_of(caster, intent)
    about_targets = target_refusals(fight, intent, spell)
    if about_targets and about_targets[0].final:
        return about_targets
    for target in _attacked(fight, intent, spell):
        about_targets += wards.refusals(caster, target, melee=spell.reach == "touch")
    unenchanted = why_nothing_to_enchant(spell, chosen(fight, intent, spell))
    against = refuse(
        (not magic_of(fight, caster) and own.known, f"{caster} has no Magic"),
        (caster.has_cast, "Only one spell a round, and it is already cast"),
        (caster.has("silenced"), f"{caster} is silenced, and a spell must be spoken"),
        (caster.has("forsaken"), f"The gods grant {caster} no spell for now"),
        ("unarmoured" in spell.tags and own.profile.armour, f"{spell.name} cannot be cast in armour"),
        (unenchanted, unenchanted),
    )
    return [*against, *about_targets, *hindrances(fight, caster, intent.action, HALF)]


def _targeting(fight: WfrpFight, intent: Intent) -> Targets:
    caster = fight.fighters[intent.actor]
    # The Magic of a caster kept on paper is not known yet.
    return takes(spell_of(caster, intent), 10 if caster.profile.on_paper else magic_of(fight, caster))


def _settings(fight: WfrpFight, intent: Intent) -> list[Setting]:
    caster = fight.fighters[intent.actor]
    own, spell, magic = snapshot_of(caster, fight.options), spell_of(caster, intent), magic_of(fight, caster)
    kind, most = kind_of(own.stats, spell), max(1, magic)
    settings = [_spell_setting(caster, spell)]
    if own.known:
        steps = ("Fewer dice", "More dice")
        settings.append(Setting("pool", "Dice", most, low=1, high=most, step=1, steps=steps))
    if spell.name == UNLISTED:
        settings.append(NUMBER)
    if (longest := most_halves(spell, magic if own.known else 10)) > spell.halves:
        time = Setting("halves", "Half actions", spell.halves, low=spell.halves, high=longest, prominent=True)
        settings.append(time._replace(kept_by="actor"))
    if spell.ingredient:
        settings.append(
            Setting("with_ingredient", f"Ingredient +{spell.ingredient}", key="Shift+Q", prominent=True)
        )
    else:
        settings.append(INGREDIENT)
    if own.has("dark-magic") and kind != "dark":
        settings.append(DARK)
    if spell.hostile:
        settings.append(SIGHT)
    return settings if kind == "divine" else [*settings, _CIRCLE, _WARPSTONE]


def _spell_setting(caster: WfrpFighter, spell: Spell) -> Setting:
    notes = _notes(caster.profile.stats)
    return Setting(
        "spell",
        "Spell",
        usual_spell(caster),
        {name: name for name in notes},
        kept_by="actor",
        prominent=True,
        searched=True,
        help=spell.explanation,
        notes=notes,
    )


@lru_cache(maxsize=128)
def _notes(stats: Stats) -> Mapping[str, str]:
    """On each spell that it may cast."""
    known = repertoire(stats).spells
    notes = {name: f"{each.summary}\n{each.explanation}".strip() for name, each in known.items()}
    return notes | {UNLISTED: "You give its Casting Number, and apply its effect"}


def percent(chance: float) -> str:
    """Rounding never makes a chance look certain or impossible."""
    rounded = round(100 * chance)
    if rounded == 0 and chance > 1e-12:
        return "under 1%"
    return "over 99%" if rounded == 100 and chance < 1 - 1e-12 else f"{rounded}%"


def _preview(fight: WfrpFight, intent: Intent) -> Preview:
    caster, casting = fight.fighters[intent.actor], casting_of(fight, intent)
    spell = casting.spell
    summary = f"{spell.name}, {spell.summary}"
    if spell.needs:
        summary += f", needs {spell.needs}"
    if caster.profile.on_paper or _already_answered(caster, spell):
        return Preview(summary, (casting.bonus,))
    risk = "wrath" if casting.kind == "divine" else "curse"
    alternatives = []
    for dice in range(1, casting.magic + 1):
        casts, cursed = prospect(fight, caster, casting._replace(dice=dice))
        words = f"{dice} {'die' if dice == 1 else 'dice'}: casts {percent(casts)}, {risk} {percent(cursed)}"
        alternatives.append(Alternative("pool", dice, words))
    return Preview(summary, (casting.bonus,), tuple(alternatives))


def _channel(table: Table, fight: WfrpFight, caster: WfrpFighter, intent: Intent) -> None:
    if attempt(
        table,
        caster,
        "Channelling",
        skill_chance(snapshot_of(caster, fight.options), "Channelling"),
        id="channelling",
    ):
        caster.gain(CHANNELLED)
        table.note("{} channels, and adds Magic to a spell cast next", caster)
    else:
        table.note("{} fails to channel", caster)


CAST = WfrpAction(
    "cast",
    "Cast",
    "Q",
    "varies",
    "Type a spell's name. Up to Magic d10s must reach its Casting Number, and matching dice bring a curse.",
    perform=_cast,
    refusals=_refusals,
    settings=_settings,
    preview=_preview,
    targets="anyone",
    targeting=_targeting,
)
CHANNEL = action(
    "channel",
    "Channel",
    key="Shift+Z",
    halves=HALF,
    rule="A WP test that adds Magic to a spell cast next.",
    then=_channel,
    rules=lambda fight, caster, intent: untrained(caster, "Channelling"),
)

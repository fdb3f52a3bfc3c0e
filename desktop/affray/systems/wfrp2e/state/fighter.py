"""What a WFRP fight changes about a combatant."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from pydantic import with_config

from affray.engine.model import STATE_CONFIG, Count
from affray.engine.state.body import ZoneId
from affray.engine.state.effects import Effect
from affray.engine.state.fight import Fight
from affray.engine.state.fighter import Fighter
from affray.systems.wfrp2e.sheet.gear import Weapon
from affray.systems.wfrp2e.sheet.options import WfrpOptions
from affray.systems.wfrp2e.sheet.profile import WfrpProfile
from affray.systems.wfrp2e.state.conditions import ROUNDS_AN_HOUR

HEAVILY_WOUNDED = 3


@with_config(STATE_CONFIG)
@dataclass(frozen=True, slots=True)
class Item:
    """The state of one weapon that is carried."""

    shots: Count = 1
    # Half actions put into the next load.
    reloading: Count = 0
    # Ammunition used, and how much of that may still be found again.
    spent: Count = 0
    loosed: Count = 0
    dropped: bool = False
    jammed: bool = False
    destroyed: bool = False

    def fires(self, weapon: Weapon) -> bool:
        supplied = weapon.ammunition is None or self.spent < weapon.ammunition
        return self.shots > 0 and supplied and not self.jammed


class Poisoning(NamedTuple):
    """A failed Toughness test against a poison, which an antitoxin may yet undo."""

    ability: str
    modifier: int
    wounds: Count


# Copying a dataclass is slow, and every shot changes an item.
_changed = lru_cache(maxsize=256)(replace)


@with_config(STATE_CONFIG)
@dataclass(slots=True)
class WfrpFighter(Fighter):
    profile: WfrpProfile
    wounds: Count = 0
    fate: Count = 0
    fortune: Count = 0
    insanity: Count = 0
    criticals: Count = 0
    # A Heal test has already restored Wounds.
    tended: bool = False
    # Wounds lost to fire, which do not regenerate.
    burnt: Count = 0
    poisoning: Poisoning | None = None

    # One item for each of the profile's weapons, the off-hand one last. Hands hold their places in it.
    kit: tuple[Item, ...] = ()
    main: Count | None = None
    off: Count | None = None
    snapped: tuple[Count, ...] = ()
    dents: tuple[ZoneId, ...] = ()

    # The turn: half actions left, and the blows left of an action that makes several.
    halves: Count = 2
    swings: Count = 0
    swinging: str = "swift-attack"
    # Its swift attack began with a loaded pistol in each hand.
    paired_pistols: bool = False
    # The round's limits.
    attacked: bool = False
    parried: bool = False
    dodged: bool = False
    has_cast: bool = False
    quick_drawn: bool = False
    # What some traits ask about the round.
    struck_swiftly: bool = False
    drew_blood: bool = False
    wounded_in_melee: bool = False
    # The round in which each limited ability was last used, by its id. A poison coating serves only once.
    used: Mapping[str, Count] = field(default_factory=dict)

    # The round of the first melee attack, and the last one spent in a fire.
    first_melee: Count = 0
    scorched: Count = 0
    # A spell that takes more than a turn, and the half actions put into it.
    casting: tuple[str, Count] | None = None
    # The kinds of creature whose horror has been tested against.
    faced: tuple[str, ...] = ()

    def check(self) -> None:
        carried = len(self.profile.gear)
        if len(self.kit) != carried:
            raise ValueError(f"kit: must have one item for each of the profile's {carried} weapons")
        for name, index in (("main", self.main), ("off", self.off), *(("snapped", n) for n in self.snapped)):
            if index is not None and index >= carried:
                raise ValueError(f"{name}: there is no weapon at place {index} of the kit")
        if self.main is not None and self.main == self.off:
            raise ValueError("off: the main hand already holds that weapon")
        if self.wounds > self.profile.wounds:
            raise ValueError(f"wounds: is more than the profile's {self.profile.wounds}")

    @property
    def health(self) -> tuple[int, int]:
        return (0, 0) if self.profile.on_paper else (self.wounds, self.profile.wounds)

    def regain(self, wounds: int) -> None:
        """Other healing mends burns last."""
        self.wounds = max(0, min(self.profile.wounds, self.wounds + wounds))
        self.burnt = min(self.burnt, self.profile.wounds - self.wounds)
        if self.wounds > HEAVILY_WOUNDED or self.wounds == self.profile.wounds:
            self.lose("broken wing")
        if self.wounds == self.profile.wounds:
            self.marks = {}

    def change_item(self, index: int, **changes: object) -> None:
        self.kit = (*self.kit[:index], _changed(self.kit[index], **changes), *self.kit[index + 1 :])


WfrpFight = Fight[WfrpFighter, WfrpOptions]


def daily_fortune(profile: WfrpProfile, fate: int) -> int:
    return fate + profile.stats.standing.total("fortune")


def new_fighter(id: int, profile: WfrpProfile) -> WfrpFighter:
    fighter = WfrpFighter(id, profile.name, profile, wounds=profile.wounds, insanity=profile.insanity)
    fighter.fate, fighter.fortune = profile.fate, daily_fortune(profile, profile.fate)
    fighter.kit = tuple(Item(weapon.shots) for weapon in profile.stats.gear)
    if profile.weapons and profile.weapons[0].held:
        fighter.main = 0
    if profile.off_hand and profile.off_hand.held:
        fighter.off = len(profile.weapons)
    return fighter


def refit(fighter: WfrpFighter, profile: WfrpProfile) -> None:
    """Points move by as much as the sheet's did. A weapon that is still carried keeps its state."""
    old, fresh = fighter.profile, new_fighter(fighter.id, profile)
    fighter.profile = profile
    fighter.wounds = max(0, fighter.wounds + profile.wounds - old.wounds)
    fighter.fate = max(0, fighter.fate + profile.fate - old.fate)
    fighter.fortune = max(0, fighter.fortune + fresh.fortune - daily_fortune(old, old.fate))
    fighter.insanity = max(0, fighter.insanity + profile.insanity - old.insanity)
    if profile.armour != old.armour:
        layers = profile.stats.layers
        fighter.dents = tuple(
            zone for zone in fighter.dents if layers.get(zone) == old.stats.layers.get(zone)
        )
    if (profile.weapons, profile.off_hand) == (old.weapons, old.off_hand):
        return
    unmatched = dict(enumerate(old.stats.gear))
    kit, snapped = list(fresh.kit), []
    for index, weapon in enumerate(profile.stats.gear):
        was = next((n for n, other in unmatched.items() if other == weapon), None)
        if was is not None:
            del unmatched[was]
            kit[index] = fighter.kit[was]
            if was in fighter.snapped:
                snapped.append(index)
    fighter.kit, fighter.snapped = tuple(kit), tuple(snapped)
    fighter.main, fighter.off = (
        None if hand is None or kit[hand].dropped or kit[hand].destroyed else hand
        for hand in (fresh.main, fresh.off)
    )
    fighter.habits = {key: value for key, value in fighter.habits.items() if key != "weapon"}


def _outlasts_a_fight(effect: Effect) -> bool:
    """No clock runs between fights, so only what has more than an hour left is still there for the next."""
    return effect.ends in ("treated", "never") or effect.turns > ROUNDS_AN_HOUR


def _is_a_dose(profile: WfrpProfile, used: str) -> bool:
    """A poison that is spent stays spent, until its owner restocks."""
    coatings = (special for weapon in profile.stats.gear for special in weapon.specials)
    id = used.partition(" on ")[0]
    return any(each.id == id and each.category == "poison" for each in (*profile.stats.abilities, *coatings))


def _between_fights(effect: Effect) -> Effect:
    """An id means someone else in the next fight."""
    return replace(effect, source=None, counted_by=None)


def carried(fighter: WfrpFighter) -> WfrpFighter:
    """Weapons are picked up and loaded between fights; nothing else mends by itself."""
    kept = new_fighter(fighter.id, fighter.profile)
    kept.wounds, kept.insanity = fighter.wounds, fighter.insanity
    kept.burnt = fighter.burnt
    kept.used = {key: 0 for key in fighter.used if _is_a_dose(fighter.profile, key)}
    kept.fate, kept.fortune = fighter.fate, fighter.fortune
    kept.dents, kept.snapped = fighter.dents, fighter.snapped
    kept.effects = tuple(_between_fights(each) for each in fighter.effects if _outlasts_a_fight(each))
    for index, (weapon, item) in enumerate(zip(fighter.profile.stats.gear, fighter.kit, strict=True)):
        spent = 0 if weapon.ammunition is None else item.spent
        kept.change_item(index, spent=spent, jammed=item.jammed, destroyed=item.destroyed)
    kept.main, kept.off = (
        None if hand is None or kept.kit[hand].destroyed else hand for hand in (kept.main, kept.off)
    )
    return kept

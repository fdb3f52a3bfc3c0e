"""Everything that raises or lowers the chance to hit."""

from dataclasses import dataclass
from typing import NamedTuple

from affray.engine.dice.sums import Sum, Term
from affray.engine.state.effects import Effect
from affray.engine.turn.actions import Intent
from affray.systems.wfrp2e.sheet.tables import MODIFIERS, applying
from affray.systems.wfrp2e.state.hands import Wielded
from affray.systems.wfrp2e.state.numbers import Numbers
from affray.systems.wfrp2e.state.snapshot import Exposure


@dataclass(frozen=True, slots=True, eq=False)
class Manner:
    """How an attack is made. Hashed by identity, to key cached plans."""

    # The reason of its own modifier, if it has one.
    modifier: str = ""
    # Aim and a feint serve only a standard attack.
    standard: bool = False
    melee_only: bool = False
    charges: bool = False
    # What it does in place of damage: "grapple" or "touch".
    purpose: str = ""
    # What it leaves the attacker with.
    stance: Effect | None = None


class Declared(NamedTuple):
    """The GM's part of an attack, and the scene's."""

    zone: str | None = None
    called: bool = False
    range: str = "short"
    modifier: int = 0
    unaware: bool = False
    mounted: bool = False
    # A mount strikes at the end of its rider's charge.
    charging: bool = False
    ignored: frozenset[str] = frozenset()
    # What cover, light, footing and the saddle add.
    to_hit: tuple[Term, ...] = ()
    to_dodge: tuple[Term, ...] = ()

    @classmethod
    def of(cls, intent: Intent) -> "Declared":
        given = intent.settings
        return cls(
            zone=intent.zone,
            called=bool(given.get("called")),
            range=str(given.get("range", "short")),
            modifier=intent.number("modifier"),
            unaware=bool(given.get("unaware")),
            mounted=bool(given.get("mounted")),
            ignored=intent.ignored,
        )


class Attack(NamedTuple):
    """All that one attack's plan follows from."""

    attacker: Numbers
    target: Exposure
    wielded: Wielded
    manner: Manner
    declared: Declared
    # The outnumbering in a melee. For a shot, 1 if it goes into one.
    crowd: int = 1
    aimed: bool = False
    feinted: bool = False
    # The attacker's first round of melee, if its weapon cares.
    fresh: bool = False
    in_the_party: bool = False

    def circumstances(self) -> set[str]:
        """The words for it that an ability's `while` may ask for."""
        wielded, purpose = self.wielded, self.manner.purpose
        unarmed = wielded.weapon.special == "unarmed"
        holding = {
            "shooting": wielded.ranged,
            "melee": not wielded.ranged,
            "unarmed": unarmed and purpose != "touch",
            "armed": not unarmed,
            purpose: bool(purpose),
            "charge": self.manner.charges or self.declared.charging,
            "aimed": self.aimed and self.declared.range != "extreme",
            "first round": self.fresh,
            "later rounds": not self.fresh,
            "against greenskins": self.target.numbers.is_("greenskin"),
        }
        return {word for word, holds in holding.items() if holds}

    def terms(self, stat: str) -> list[Term]:
        """What the attacker's abilities and the weapon's do to one of its numbers."""
        if stat not in self.attacker.standing.stats and stat not in self.wielded.standing.stats:
            return []
        circumstances = self.circumstances()
        return [*self.attacker.terms(stat, circumstances), *self.wielded.standing.terms(stat, circumstances)]

    def total(self, stat: str) -> int:
        return sum(term.value for term in self.terms(stat))

    @property
    def unwieldy(self) -> bool:
        """In any hands but an orc's, a choppa is only a Slow hand weapon."""
        attacker = self.attacker
        return (
            self.wielded.weapon.special == "choppa" and attacker.house.runs_traits and not attacker.stats.orc
        )

    def has(self, id: str) -> bool:
        return self.attacker.has(id) or self.wielded.standing.has(id)


def craftsmanship(wielded: Wielded) -> list[Term]:
    term = MODIFIERS.get(f"{wielded.weapon.craftsmanship} craftsmanship")
    return [term] if term else []


def off_hand_penalty(wielder: Numbers, wielded: Wielded) -> list[Term]:
    deft = wielder.immune("off hand") or "off hand" in wielded.standing.immunities
    return applying(("off hand", wielded.off_hand and not deft))


def chance_to_hit(attack: Attack) -> Sum:
    wielded, declared, circumstances = attack.wielded, attack.declared, attack.circumstances()
    unaware = declared.unaware or attack.target.unaware
    modifiers = applying(
        (attack.manner.modifier, attack.manner.modifier),
        ("aim", "aimed" in circumstances),
        ("called shot", declared.called),
        ("target unaware", unaware),
    )
    if wielded.ranged:
        modifiers += applying(
            ("long range", declared.range == "long"),
            ("extreme range", declared.range in ("extreme", "beyond")),
            ("target in melee", attack.crowd),
            ("target's shield", attack.target.shielded and not unaware),
            ("poor ammunition", wielded.weapon.poor_ammunition),
        )
    else:
        modifiers += applying((f"outnumbering {attack.crowd} to 1", attack.crowd > 1))
    modifiers += [
        *attack.target.numbers.terms("shots-on" if wielded.ranged else "melee-on"),
        *wielded.standing.terms("attack", circumstances),
        *off_hand_penalty(attack.attacker, wielded),
        *craftsmanship(wielded),
        Term(0 if declared.mounted else wielded.weapon.on_foot, "on foot", "on-foot"),
        *declared.to_hit,
        Term(declared.modifier, "difficulty", "difficulty"),
    ]
    return attack.attacker.chance(
        "bs" if wielded.ranged else "ws",
        modifiers,
        kinds=("attack",),
        circumstances=circumstances,
        trained=wielded.trained,
        ignore=declared.ignored,
    )

"""Everything that raises or lowers the chance to hit."""

from dataclasses import dataclass
from typing import NamedTuple

from affray.engine.dice.sums import Sum, Term
from affray.engine.state.effects import Effect
from affray.engine.turn.actions import Intent
from affray.systems.wfrp2e.sheet.tables import MODIFIERS, applying
from affray.systems.wfrp2e.state.hands import Wielded
from affray.systems.wfrp2e.state.snapshot import Exposure, Snapshot


@dataclass(frozen=True, slots=True, eq=False)
class Manner:
    """How an attack is made. Hashed by identity, to key cached plans."""

    # The reason of its own modifier, if it has one.
    modifier: str = ""
    # Aim and a feint serve only a standard attack.
    standard: bool = False
    melee_only: bool = False
    # What it does in place of damage: "grapple" or "touch".
    purpose: str = ""
    # What it leaves the attacker with.
    stance: Effect | None = None


class Declared(NamedTuple):
    """The GM's part of an attack."""

    zone: str | None = None
    called: bool = False
    range: str = "short"
    modifier: int = 0
    unaware: bool = False
    mounted: bool = False
    ignored: frozenset[str] = frozenset()

    @classmethod
    def of(cls, intent: Intent) -> "Declared":
        given = intent.settings
        return cls(
            intent.zone,
            bool(given.get("called")),
            str(given.get("range", "short")),
            intent.number("modifier"),
            bool(given.get("unaware")),
            bool(given.get("mounted")),
            intent.ignored,
        )


def craftsmanship(way: Wielded) -> list[Term]:
    term = MODIFIERS.get(f"{way.weapon.craftsmanship} craftsmanship")
    return [term] if term else []


def off_hand_penalty(wielder: Snapshot, way: Wielded) -> list[Term]:
    deft = "Ambidextrous" in wielder.talents or "Balanced" in way.weapon.qualities
    return applying(("off hand", way.off_hand and not deft))


def chance_to_hit(
    attacker: Snapshot, target: Exposure, way: Wielded, manner: Manner, declared: Declared, crowd: int
) -> Sum:
    """`crowd` is the outnumbering for a blow; for a shot, 1 if it goes into a melee."""
    unaware = declared.unaware or "unaware" in target.conditions
    aimed = manner.standard and "aiming" in attacker.conditions and declared.range != "extreme"
    sharp = way.ranged and "Sharpshooter" in attacker.talents
    modifiers = [
        *applying((manner.modifier, manner.modifier), ("Sharpshooter's aim" if sharp else "aim", aimed)),
        *applying(("called shot", declared.called), ("target unaware", unaware)),
        *applying(("target snared", "snared" in target.conditions)),
        *(
            _shot(target, way, declared, crowd, unaware)
            if way.ranged
            else _blow(attacker, target, way, manner, crowd)
        ),
        *off_hand_penalty(attacker, way),
        *craftsmanship(way),
        Term(0 if declared.mounted else way.weapon.on_foot, "on foot"),
        Term(declared.modifier, "difficulty"),
    ]
    stat = "bs" if way.ranged else "ws"
    return attacker.chance(stat, modifiers, kinds=("attack",), trained=way.trained, ignore=declared.ignored)


def _blow(attacker: Snapshot, target: Exposure, way: Wielded, manner: Manner, crowd: int) -> list[Term]:
    talents, conditions = attacker.talents, target.conditions
    brawling = way.weapon.special == "unarmed" and manner.purpose != "touch"
    return applying(
        (f"outnumbering {crowd} to 1", crowd > 1),
        ("target stunned", "stunned" in conditions),
        ("target prone", "prone" in conditions),
        ("target running", "running" in conditions),
        ("target in a grapple", conditions & {"grappled", "grappling"}),
        ("defensive stance", "defensive stance" in conditions),
        ("Street Fighting", brawling and "Street Fighting" in talents),
        ("Wrestling", manner.purpose == "grapple" and "Wrestling" in talents),
        ("Fast Hands", manner.purpose == "touch" and "Fast Hands" in talents),
        ("Grudge-born Fury", target.stats.greenskin and "Grudge-born Fury" in talents),
    )


def _shot(target: Exposure, way: Wielded, declared: Declared, crowd: int, unaware: bool) -> list[Term]:
    return applying(
        ("long range", declared.range == "long"),
        ("extreme range", declared.range in ("extreme", "beyond")),
        ("target in melee", crowd),
        ("moving target", "running" in target.conditions),
        ("target's shield", target.shielded and not unaware),
        ("poor ammunition", way.weapon.poor_ammunition),
    )

"""Shields: their passive defence, and how they break."""

from dataclasses import dataclass, field
from typing import Literal

from affray.engine.dice.sums import Term
from affray.engine.dice.table import Table
from affray.systems.scarterra.attack.damage import Harm, soak_pool, soaked
from affray.systems.scarterra.harm import health
from affray.systems.scarterra.pool import Pool, Score, roll
from affray.systems.scarterra.sheet.abilities import SHIELD_PROFICIENCY
from affray.systems.scarterra.sheet.options import ScarterraOptions
from affray.systems.scarterra.state.fighter import SHIELD_LEVELS, ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import Snapshot, snapshot_of

State = Literal["ok", "damaged", "useless", "destroyed"]
_STATES: tuple[State, ...] = ("ok", "ok", "ok", "ok", "damaged", "damaged", "useless", "destroyed")
_LABELS: dict[State, str] = {"ok": "OK", "damaged": "Damaged", "useless": "Useless", "destroyed": "Destroyed"}


def state_at(levels: int) -> State:
    return _STATES[levels]


def state(bearer: ScarterraFighter | Snapshot) -> State:
    return _STATES[bearer.shield_damage]


def label_at(levels: int) -> str:
    return _LABELS[state_at(levels)]


def label(bearer: ScarterraFighter | Snapshot) -> str:
    return label_at(bearer.shield_damage)


def works(bearer: ScarterraFighter | Snapshot) -> bool:
    return bearer.profile.shield is not None and state(bearer) in ("ok", "damaged")


def passive_defence(bearer: Snapshot, *, ranged: bool) -> Term:
    """What the shield adds to an attack's difficulty, for no action."""
    profile, shield, value = bearer.profile, bearer.profile.shield, 0
    if shield and works(bearer) and not any(map(bearer.has, ("prone", "grappling", "incapacitated"))):
        if not ranged and bearer.standing.has(SHIELD_PROFICIENCY):
            value = shield.passive_close
        elif ranged and (profile.on_paper or bearer.dots("strength") >= shield.min_strength):
            value = shield.passive_ranged
    return Term(half(value) if state(bearer) == "damaged" else value, "target's shield", "target-shield")


def half(value: int) -> int:
    """Rounding up."""
    return -(-value // 2)


@dataclass(slots=True, unsafe_hash=True)
class Dent:
    """What a damage roll does to a shield, and through it to the bearer."""

    levels: int
    spill: Harm
    damage: Score = field(compare=False)


def roll_dent(
    table: Table, roller: ScarterraFighter, bearer: ScarterraFighter, pool: Pool, options: ScarterraOptions
) -> Dent:
    """The shield's soak is automatic. Levels beyond its last spill over as bashing, soaked as usual."""
    damage, shield = roll(table, roller, pool), bearer.profile.shield
    through = max(0, damage.successes - shield.soak) if shield else 0
    marked = min(through, SHIELD_LEVELS - bearer.shield_damage)
    if through == marked:
        return Dent(marked, Harm(0), damage)
    soak = soak_pool(snapshot_of(bearer, options), "bashing")
    return Dent(marked, soaked(table, bearer, Score(through - marked), soak), damage)


def apply_dent(table: Table, fight: ScarterraFight, bearer: ScarterraFighter, dent: Dent) -> None:
    bearer.shield_damage += dent.levels
    health.hurt(table, fight, bearer, dent.spill.levels, "bashing", "left_arm")

"""What Scarterra says about holds, riders, pace and nerve."""

from collections.abc import Mapping
from types import MappingProxyType

from affray.engine.dice.table import Table
from affray.engine.present.looks import look_of
from affray.engine.turn.scene_rules import SceneRules
from affray.systems.scarterra.attack import ground
from affray.systems.scarterra.harm import health
from affray.systems.scarterra.pool import Pool, roll
from affray.systems.scarterra.sheet.abilities import UNDEAD
from affray.systems.scarterra.sheet.options import ScarterraOptions
from affray.systems.scarterra.state.conditions import still_fights
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import snapshot_of, standing_of

_GLOOM = "shots +1 difficulty"
_MURK = "shots +2 difficulty, close attacks +1"
_NOTES = {
    "dim": _GLOOM,
    "mist": _GLOOM,
    "night": _MURK,
    "fog": _MURK,
    "dark": "close attacks +2 difficulty, and no shots",
    "mud": "attacks and dodges +1 difficulty",
    "snow": "attacks and dodges +3 difficulty",
    "difficult": "half the yards, and no running",
    "little": "shots at it +1 difficulty",
    "half": "shots at it +2 difficulty",
    "most": "shots at it +3 difficulty",
    "full": "it can neither see nor be seen",
    "low": "out of melee, but it can shoot and be shot",
    "high": "out of all reach from the ground",
}


class ScarterraScene(SceneRules[ScarterraFighter, ScarterraOptions]):
    notes = MappingProxyType(_NOTES)
    mounts = ("Warhorse", "Griffin", "Wyvern", "Wolf")

    def paces(self, fight: ScarterraFight, fighter: ScarterraFighter) -> Mapping[str, int]:
        if fight.pair(fighter)[-1].profile.on_paper:
            return {}
        return {name: yards for name, yards in ground.paces(fight, fighter)._asdict().items() if yards}

    def can_fly(self, fight: ScarterraFight, fighter: ScarterraFighter) -> bool:
        """A sheet has no flying pace, so wings are enough."""
        look = look_of(fight.pair(fighter)[-1].profile)
        return look.wings or look.body in ("bird", "winged biped", "winged quadruped")

    def keeps_hold(self, holder: ScarterraFighter, held: ScarterraFighter) -> bool:
        return still_fights(holder) and still_fights(held)

    def unseat(
        self, table: Table, fight: ScarterraFight, rider: ScarterraFighter, mount: ScarterraFighter
    ) -> None:
        """One success on Dexterity + Ride lands the rider on its feet."""
        if not rider.has("prone"):
            pool = Pool("Ride", snapshot_of(rider, fight.options).pool(("dexterity", "ride")), id="ride")
            if not roll(table, rider, pool).successes:
                health.fall(rider)
        table.note("{} falls from {}" if rider.has("prone") else "{} leaps clear of {}", rider, mount)

    def never_breaks(self, fighter: ScarterraFighter) -> bool:
        standing = standing_of(fighter.profile, fighter.effects)
        return standing.has(UNDEAD) or "fear" in standing.immunities

    def keeps_nerve(self, table: Table, fight: ScarterraFight, fighter: ScarterraFighter) -> bool:
        pool = Pool(
            "Willpower",
            snapshot_of(fighter, fight.options).pool(("willpower",)),
            id="willpower",
            named_for_traits=True,
        )
        return roll(table, fighter, pool).successes > 0

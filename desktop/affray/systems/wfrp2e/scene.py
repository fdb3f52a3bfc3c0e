"""WFRP's part in the scene: holds, paces, riders, flight, the dark, and nerve."""

from affray.engine.dice.sums import signed
from affray.engine.dice.table import Table
from affray.engine.state.effects import Effect
from affray.engine.turn.scene_rules import SceneRules
from affray.systems.wfrp2e.actions import flight, reach, riding
from affray.systems.wfrp2e.actions.action_rolls import attempt
from affray.systems.wfrp2e.sheet.options import WfrpOptions
from affray.systems.wfrp2e.sheet.tables import SCENE
from affray.systems.wfrp2e.state.conditions import idle
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of

_IN_THE_DARK = Effect("In the dark", ("blinded",), text="WS, Agility and Movement are halved, and BS is 0.")


def _notes() -> dict[str, str]:
    notes = {cover: f"shots at it {signed(n)}" for cover, n in SCENE["cover"].items()}
    notes |= {footing: f"attacks and dodges {signed(n)}" for footing, n in SCENE["footing"].items()}
    notes |= {light: f"shots {signed(n)}" for light, n in SCENE["light on shots"].items()}
    notes |= {light: f"{notes[light]}, melee {signed(n)}" for light, n in SCENE["light in melee"].items()}
    return notes | {
        "full": "no line of sight either way",
        "dark": "everyone is blinded",
        "difficult": "half pace, and no running",
        "hovering": "fights as if on the ground",
        "low": "out of melee, but can shoot and be shot",
        "high": "out of all reach from the ground",
    }


class WfrpScene(SceneRules[WfrpFighter, WfrpOptions]):
    notes = _notes()
    mounts = ("Riding horse", "Destrier", "Pony", "Giant wolf", "Wild boar", "Pegasus", "Griffon")
    blindness = _IN_THE_DARK

    paces = staticmethod(reach.paces)
    is_floored = staticmethod(riding.is_floored)
    unseat = staticmethod(riding.unseat)
    only_carries = staticmethod(riding.only_carries)
    start_turn = staticmethod(riding.start_turn)
    check_flight = staticmethod(flight.check)

    def end_turn(self, table: Table, fight: WfrpFight, fighter: WfrpFighter) -> None:
        fighter.lose("charging")
        flight.end_turn(table, fight, fighter)

    def keeps_hold(self, holder: WfrpFighter, held: WfrpFighter) -> bool:
        return held.id in holder.engaged and not idle(holder)

    def can_fly(self, fight: WfrpFight, fighter: WfrpFighter) -> bool:
        return len(reach.altitudes(fight, fighter)) > 1

    def never_breaks(self, fighter: WfrpFighter) -> bool:
        own = snapshot_of(fighter)
        return own.immune("fear")

    def keeps_nerve(self, table: Table, fight: WfrpFight, fighter: WfrpFighter) -> bool:
        return attempt(
            table, fighter, "Will Power", snapshot_of(fighter, fight.options).chance("wp"), id="will-power"
        )

"""WFRP's part in the scene: holds, paces, riders, flight and nerve."""

from affray.engine.turn.scene_rules import SceneRules
from affray.systems.wfrp2e.sheet.options import WfrpOptions
from affray.systems.wfrp2e.state.conditions import idle
from affray.systems.wfrp2e.state.fighter import WfrpFighter


class WfrpScene(SceneRules[WfrpFighter, WfrpOptions]):
    def keeps_hold(self, holder: WfrpFighter, held: WfrpFighter) -> bool:
        return held.id in holder.engaged and not idle(holder)

"""WFRP 2e, as the window shows it."""

from collections.abc import Sequence

from affray.engine.parts import Presentation
from affray.engine.present.views import Badge
from affray.engine.turn.actions import Setting
from affray.systems.wfrp2e.harm.aftermath import left_with
from affray.systems.wfrp2e.present import sheet, suggestions
from affray.systems.wfrp2e.present.printout import printout
from affray.systems.wfrp2e.present.special_rules import special_rules
from affray.systems.wfrp2e.sheet.options import WfrpOptions
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter

_GROUPS = {
    "Attack": (
        *("standard-attack", "swift-attack", "charge", "all-out-attack", "guarded-attack", "free-attack"),
        *("mount-attack", "aim", "feint", "special"),
    ),
    "Magic": ("cast", "channel"),
    "Guard": ("parrying-stance", "defensive-stance", "delay"),
    "Move": ("move", "retreat", "run", "disengage", "stand", "jump", "manoeuvre", "mount"),
    "Grapple": ("grapple", "charging-grapple", "hold", "release", "break-free"),
    "Gear": ("ready", "reload"),
}


class WfrpPresentation(Presentation[WfrpFighter, WfrpOptions]):
    down_label, damage_label = "critical", "Wounds"
    action_groups = _GROUPS

    def __init__(self) -> None:
        self.quick_fields = (
            Setting("ws", "WS", 30),
            Setting("t", "Toughness", 30),
            Setting("wounds", "Wounds", 10),
        )
        self.roll_keys = {
            "=11 Enter": "A damage total before soak",
            "+ / −": "Make the roll easier or harder by 10. For a spell, one die more or fewer",
            "3,8 Enter": "Two dice",
            "P, D, X": "At a defence: parry, dodge, none",
            "F": "Spend a Fortune Point on the roll that just failed",
        }

    suggested = staticmethod(suggestions.suggested)
    gauge = staticmethod(sheet.gauge)
    defences = staticmethod(sheet.open_defences)
    aftermath = staticmethod(left_with)
    special_rules = staticmethod(special_rules)
    printout = staticmethod(printout)
    sheet = staticmethod(sheet.sheet)

    def badges(self, fighter: WfrpFighter) -> Sequence[Badge]:
        return [*dict.fromkeys(super().badges(fighter)), *sheet.gear_badges(fighter)]

    def belongings(self, fighter: WfrpFighter) -> Sequence[str]:
        profile = fighter.profile
        weapons = [weapon.name for weapon in (*profile.weapons, profile.off_hand) if weapon and weapon.held]
        return [*weapons, *(piece.name for piece in profile.armour)]

    def budget(self, fight: WfrpFight, fighter: WfrpFighter) -> str:
        return sheet.budget(fighter)


PRESENTATION = WfrpPresentation()

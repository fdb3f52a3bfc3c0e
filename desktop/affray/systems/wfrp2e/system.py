"""WFRP 2e, as the rest of the app sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from affray.engine.actions import Intent, Setting
from affray.engine.system import GameSystem
from affray.engine.table import Table
from affray.engine.views import Badge
from affray.systems.wfrp2e import (
    attack_actions,
    fear,
    gm_tools,
    grapple,
    hazards,
    healing,
    magic,
    movement,
    ready,
    scripts,
    sheet,
    shooting,
    skills,
    stances,
    suggestions,
    tactics,
    turn,
)
from affray.systems.wfrp2e.aftermath import AFTERMATH_TOOLS, left_with
from affray.systems.wfrp2e.bearing import bearing_of
from affray.systems.wfrp2e.conditions import CONDITIONS, idle
from affray.systems.wfrp2e.fighter import WfrpFight, WfrpFighter, carried, new_fighter, refit
from affray.systems.wfrp2e.gear import ARMOUR, SPELLS, WEAPONS
from affray.systems.wfrp2e.options import WfrpOptions
from affray.systems.wfrp2e.profile import CREATURES, WfrpProfile
from affray.systems.wfrp2e.talents import CHARACTERISTICS

_ACTIONS = (
    *(attack_actions.STANDARD, attack_actions.SWIFT, attack_actions.CHARGE),
    *(attack_actions.ALL_OUT_ATTACK, attack_actions.GUARDED_ATTACK),
    *(stances.AIM, stances.FEINT, stances.MANOEUVRE, stances.PARRYING_STANCE, stances.DEFENSIVE_STANCE),
    *(movement.MOVE, movement.DISENGAGE, movement.RUN, movement.STAND, hazards.JUMP),
    *(ready.READY, shooting.RELOAD, stances.DELAY, skills.USE_SKILL, healing.HEAL),
    *(magic.CAST, magic.CAST_OTHER, magic.CHANNEL),
    *(attack_actions.GRAPPLE, attack_actions.CHARGING_GRAPPLE, grapple.HOLD, grapple.RELEASE),
    *(grapple.BREAK_FREE, attack_actions.FREE_ATTACK),
    *(fear.FACE_FEAR, stances.FRENZY, hazards.DOUSE, stances.FORTUNE),
)


class Wfrp(GameSystem[WfrpFighter, WfrpOptions]):
    id = "wfrp2e"
    title = "WFRP 2e"
    profile_type, fighter_type, options_type = WfrpProfile, WfrpFighter, WfrpOptions
    creatures = CREATURES
    rolls_off = True
    tools, aftermath_tools = gm_tools.TOOLS, AFTERMATH_TOOLS
    conditions = CONDITIONS
    down_label, damage_label = "critical", "Wounds"
    tactic, not_modelled, risk_labels = tactics.TACTIC, tactics.NOT_MODELLED, tactics.RISKS

    def __init__(self) -> None:
        self.gear = {"weapons": WEAPONS, "armour": ARMOUR, "spells": SPELLS}
        self.quick_fields = (
            Setting("ws", "WS", 30),
            Setting("t", "Toughness", 30),
            Setting("wounds", "Wounds", 10),
        )
        self.reprieves = {"fate": "Fate is needed"}
        self.roll_keys = {
            "=11 Enter": "A damage total before soak",
            "3,8 Enter": "Two dice",
            "P, D, X": "At a defence: parry, dodge, none",
            "F": "Spend a Fortune Point on the roll that just failed",
        }
        self.actions = {action.id: action for action in _ACTIONS}
        self.effect_stats = {
            "tests": "every test",
            "attack": "attacks",
            "defence": "parry and dodge",
            **{key: f"{label} tests" for key, label in CHARACTERISTICS.items()},
            "damage": "damage dealt",
            "armour": "Armour Points",
            "movement": "Movement",
            "casting": "casting rolls",
            "initiative": "initiative",
        }

    # The rules' own functions serve as they are, which spares the forecast a call each.
    new_fighter = staticmethod(new_fighter)
    refit = staticmethod(refit)
    carried = staticmethod(carried)
    initiative_bonus = staticmethod(turn.initiative_bonus)
    start_round = staticmethod(turn.start_round)
    start_turn = staticmethod(turn.start_turn)
    end_turn = staticmethod(turn.end_turn)
    idle = staticmethod(idle)
    suggested = staticmethod(suggestions.suggested)
    gauge = staticmethod(sheet.gauge)
    defences = staticmethod(sheet.open_defences)
    weapons = staticmethod(sheet.weapons)
    start_as = staticmethod(scripts.start_as)
    take_turn = staticmethod(tactics.take_turn)
    still_fights = staticmethod(tactics.still_fights)
    risks = staticmethod(tactics.risks)
    aftermath = staticmethod(left_with)
    sheet = staticmethod(sheet.sheet)

    def set_health(self, table: Table, fight: WfrpFight, fighter: WfrpFighter, left: int) -> None:
        before, fighter.wounds = fighter.wounds, max(0, min(left, fighter.profile.wounds))
        if fighter.wounds == fighter.profile.wounds:
            fighter.marks = {}
        table.note("The GM sets {}'s Wounds: {} → {}", fighter, before, fighter.wounds)

    def settle(self, fight: WfrpFight) -> None:
        for fighter in fight.fighters.values():
            if fighter.effects:
                grapple.settle(fight, fighter)

    def unfinished(self, fighter: WfrpFighter) -> str | None:
        return attack_actions.SWIFT.id if fighter.swings else None

    def badges(self, fighter: WfrpFighter) -> Sequence[Badge]:
        return [*dict.fromkeys(super().badges(fighter)), *sheet.gear_badges(fighter)]

    def budget(self, fight: WfrpFight, fighter: WfrpFighter) -> str:
        return sheet.budget(fighter)

    def script_intent(
        self, fight: WfrpFight, intent: Intent, keys: Mapping[str, Any], defence: str
    ) -> Intent:
        return scripts.script_intent(self.actions[intent.action], fight, intent, keys)

    def report(self, fight: WfrpFight, fighter: WfrpFighter) -> dict[str, Any]:
        return {
            "wounds_left": fighter.wounds,
            "armour_points": dict(bearing_of(fighter, fight.options).armour.points),
            "fate": fighter.fate,
            "fortune": fighter.fortune,
            "insanity": fighter.insanity,
        }


SYSTEM = Wfrp()

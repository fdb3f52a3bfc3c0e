"""WFRP 2e, as the engine plays it."""

from affray.engine.dice.table import Table
from affray.engine.parts import Rules
from affray.systems.wfrp2e import turn
from affray.systems.wfrp2e.abilities.meanings import MEANINGS
from affray.systems.wfrp2e.actions import (
    attacks,
    fear,
    gm_tools,
    grapple,
    group_test,
    movement,
    ready,
    riding,
    shooting,
    skills,
    stances,
)
from affray.systems.wfrp2e.harm import hazards, healing
from affray.systems.wfrp2e.harm.aftermath import AFTERMATH_TOOLS
from affray.systems.wfrp2e.magic import casting
from affray.systems.wfrp2e.present import sheet
from affray.systems.wfrp2e.scene import WfrpScene
from affray.systems.wfrp2e.sheet.options import WfrpOptions
from affray.systems.wfrp2e.sheet.profile import WfrpProfile
from affray.systems.wfrp2e.sheet.talents import CHARACTERISTICS
from affray.systems.wfrp2e.state.conditions import CONDITIONS, idle, still_fights
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter, carried, new_fighter, refit
from affray.systems.wfrp2e.traits import auras, mutations, rounds, triggers
from affray.systems.wfrp2e.traits.actions import SPECIAL

_ACTIONS = (
    *(attacks.STANDARD, attacks.SWIFT, attacks.CHARGE),
    *(attacks.ALL_OUT_ATTACK, attacks.GUARDED_ATTACK),
    *(stances.AIM, stances.FEINT, stances.MANOEUVRE, stances.PARRYING_STANCE, stances.DEFENSIVE_STANCE),
    *(movement.MOVE, movement.RETREAT, movement.DISENGAGE, movement.RUN, riding.STAND, hazards.JUMP),
    *(riding.MOUNT, riding.MOUNT_ATTACK),
    *(ready.READY, shooting.RELOAD, stances.DELAY, skills.USE_SKILL, healing.HEAL),
    *(casting.CAST, casting.CHANNEL),
    *(attacks.GRAPPLE, attacks.CHARGING_GRAPPLE, grapple.HOLD, grapple.RELEASE),
    *(grapple.BREAK_FREE, attacks.FREE_ATTACK),
    SPECIAL,
    *(fear.FACE_FEAR, stances.FRENZY, hazards.DOUSE, stances.FORTUNE),
)


class WfrpRules(Rules[WfrpFighter, WfrpOptions]):
    rolls_off = True
    tools, aftermath_tools = gm_tools.TOOLS, AFTERMATH_TOOLS
    tests = group_test.TESTS
    conditions = CONDITIONS
    scene = WfrpScene()
    meanings = MEANINGS

    def __init__(self) -> None:
        self.actions = {action.id: action for action in _ACTIONS}
        self.effect_stats = {
            "tests": "every test",
            "attack": "attacks",
            "defence": "parry and dodge",
            **{key: f"{label} tests" for key, label in CHARACTERISTICS.items()},
            "melee-on": "blows against it",
            "shots-on": "shots at it",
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
    upkeep = staticmethod(turn.keep_up)
    end_turn = staticmethod(turn.end_turn)
    end_round = staticmethod(rounds.end_round)
    triggered = staticmethod(triggers.at)
    settle = staticmethod(auras.settle)
    vary = staticmethod(mutations.roll_for)
    idle = staticmethod(idle)
    still_fights = staticmethod(still_fights)
    weapons = staticmethod(sheet.weapons)

    def set_health(self, table: Table, fight: WfrpFight, fighter: WfrpFighter, left: int) -> None:
        before = fighter.wounds
        fighter.regain(left - before)
        table.note("The GM sets {}'s Wounds: {} → {}", fighter, before, fighter.wounds)

    def variation(self, profile: WfrpProfile) -> str:
        is_mutant = profile.stats.standing.has("mutant") and mutations.is_mutable(profile)
        return "Roll each one's mutations" if is_mutant else ""

    def unfinished(self, fighter: WfrpFighter) -> str | None:
        return fighter.swinging if fighter.swings else None


RULES = WfrpRules()

"""Scarterra, as the rest of the app knows it."""

from collections.abc import Mapping, Sequence
from typing import Any

from affray.engine.actions import Intent, Setting
from affray.engine.bundled import Catalogue
from affray.engine.effects import terms
from affray.engine.sums import Sum
from affray.engine.system import GameSystem
from affray.engine.table import Table
from affray.engine.views import Badge, Gauge, Sheet
from affray.systems.scarterra import (
    aftermath,
    defence,
    hands,
    health,
    holds,
    rounds,
    scripting,
    sheet,
    tactics,
)
from affray.systems.scarterra.actions import ACTIONS
from affray.systems.scarterra.conditions import CONDITIONS, STATS
from affray.systems.scarterra.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.form import form_of
from affray.systems.scarterra.gear import ARMOUR, SHIELDS, WEAPONS
from affray.systems.scarterra.options import ScarterraOptions
from affray.systems.scarterra.profile import CREATURES, TRACKS, ScarterraProfile
from affray.systems.scarterra.tools import TOOLS

_GEAR: dict[str, Catalogue[Any]] = {"weapons": WEAPONS, "armour": ARMOUR, "shield": SHIELDS}
_QUICK_FIELDS = (
    *(Setting(name, name.title(), 2) for name in ("strength", "dexterity", "stamina", "melee")),
    Setting("dodge", "Dodge", 0),
    Setting("natural_armour", "Armour dice", 0),
    Setting("track", "Health track", "expendable", {name: name for name in TRACKS}),
)
_ROLL_KEYS = {
    "3 Enter": "A pool's successes",
    "/ then faces": "A pool, die by die",
    "B": "A botch",
    "!": "Spend Willpower on this pool",
    "P": "Change the target's defence. At its roll, D is a dodge and X none",
}
_RISKS = {"dead": "Dead", "down": "Down, alive", "wounded": "Wounded or worse"}


class Scarterra(GameSystem[ScarterraFighter, ScarterraOptions]):
    id = "scarterra"
    title = "Scarterra"
    profile_type = ScarterraProfile
    fighter_type = ScarterraFighter
    options_type = ScarterraOptions
    creatures = CREATURES
    gear = _GEAR
    quick_fields = _QUICK_FIELDS

    actions = ACTIONS
    tools = TOOLS
    conditions = CONDITIONS
    effect_stats = STATS
    down_label = "down"
    damage_label = "levels"

    tactic = tactics.TACTIC
    not_modelled = tactics.NOT_MODELLED
    risk_labels = _RISKS
    roll_keys = _ROLL_KEYS
    aftermath_tools = aftermath.TOOLS

    def new_fighter(self, id: int, profile: ScarterraProfile) -> ScarterraFighter:
        fighter = ScarterraFighter(id, profile.name, profile)
        hands.take_first(fighter)
        return fighter

    def refit(self, fighter: ScarterraFighter, profile: ScarterraProfile) -> None:
        old, new = fighter.profile.shield, profile.shield
        if not (old and new and old.name == new.name):
            fighter.shield_damage = 0
        hands.rearm(fighter, profile)
        fighter.willpower_spent = min(fighter.willpower_spent, profile.willpower)
        health.heal(fighter, max(0, -fighter.boxes_left))

    def set_health(self, table: Table, fight: ScarterraFight, fighter: ScarterraFighter, left: int) -> None:
        before = fighter.boxes_left
        if not fighter.profile.on_paper:
            health.set_left(fighter, left)
        if fighter.boxes_left != before:
            table.note("{}: Health set from {} to {}", fighter, before, fighter.boxes_left)

    def settle(self, fight: ScarterraFight) -> None:
        for fighter in fight.fighters.values():
            health.follow_track(fighter)
            if fighter.has("incapacitated"):
                health.fall(fighter)
            if fighter.target is None:
                fighter.aim = 0
        holds.settle(fight)

    def initiative_bonus(self, fight: ScarterraFight, fighter: ScarterraFighter) -> Sum:
        return form_of(fighter, fight.options).pool(
            ("dexterity", "wits"), terms(fighter.effects, "initiative")
        )

    def start_round(self, table: Table, fight: ScarterraFight, fighter: ScarterraFighter) -> None:
        rounds.refresh(fighter)
        if fight.round == 1 and fighter.has("holding"):
            holds.pair(fight)

    def start_turn(self, table: Table, fight: ScarterraFight, fighter: ScarterraFighter) -> None:
        fighter.acted = False

    def end_turn(self, table: Table, fight: ScarterraFight, fighter: ScarterraFighter) -> None:
        fighter.repeating = ""

    def idle(self, fighter: ScarterraFighter) -> str:
        if not fighter.has("incapacitated"):
            return ""
        return "unconscious" if fighter.has("unconscious") else "incapacitated"

    def suggested(self, fight: ScarterraFight, intent: Intent) -> Sequence[str]:
        return tactics.suggested(fight, intent)

    def unfinished(self, fighter: ScarterraFighter) -> str | None:
        return fighter.repeating if fighter.repeating in ACTIONS else None

    def gauge(self, fighter: ScarterraFighter) -> Gauge:
        return sheet.gauge(fighter)

    def sheet(self, fight: ScarterraFight, fighter: ScarterraFighter) -> Sheet:
        return sheet.sheet(fight, fighter)

    def badges(self, fighter: ScarterraFighter) -> Sequence[Badge]:
        return sheet.badges(fighter)

    def defences(self, fight: ScarterraFight, fighter: ScarterraFighter) -> Sequence[str]:
        cost = rounds.defence_cost(fight, fighter)
        guards = defence.guards(form_of(fighter, fight.options), "weapon", cost, defence.Extras())
        words = [defence.FAMILY[kind] for kind, g in guards.items() if not g.refusals and not g.desperate]
        return list(dict.fromkeys(words))

    def budget(self, fight: ScarterraFight, fighter: ScarterraFighter) -> str:
        return rounds.budget(fight, fighter)

    def weapons(self, fighter: ScarterraFighter) -> Mapping[str, str]:
        return {key: sheet.weapon_label(weapon) for key, weapon in hands.at_hand(fighter).items()}

    def start_as(self, fighter: ScarterraFighter, start: Mapping[str, Any]) -> None:
        scripting.start_as(fighter, start)

    def script_intent(
        self, fight: ScarterraFight, intent: Intent, keys: Mapping[str, Any], defence: str
    ) -> Intent:
        return scripting.intent_of(fight, intent, keys, defence)

    def report(self, fight: ScarterraFight, fighter: ScarterraFighter) -> dict[str, Any]:
        return scripting.report(fighter)

    def take_turn(self, table: Table, fight: ScarterraFight, fighter: ScarterraFighter) -> None:
        tactics.take_turn(table, fight, fighter)

    def still_fights(self, fighter: ScarterraFighter) -> bool:
        return tactics.still_fights(fighter)

    def risks(self, before: ScarterraFighter, after: ScarterraFighter) -> Sequence[str]:
        if after.status == "dead":
            return ["dead", "wounded"] if before.status != "dead" else []
        if after.levels <= before.levels:
            return []
        if not after.boxes_left:
            return ["down", "wounded"]
        return ["wounded"] if (health.last_box(after) or 0) >= 2 else []

    def aftermath(self, fighter: ScarterraFighter) -> Sequence[str]:
        return aftermath.sentences(fighter)

    def carried(self, fighter: ScarterraFighter) -> ScarterraFighter:
        return aftermath.carried(fighter)


SYSTEM = Scarterra()

"""Scarterra, as the engine plays it."""

from collections.abc import Iterable, Mapping, Sequence

from affray.engine.abilities.record import Ability, Trigger
from affray.engine.dice.sums import Sum
from affray.engine.dice.table import Table
from affray.engine.parts import Rules
from affray.systems.scarterra.abilities.meanings import MEANINGS
from affray.systems.scarterra.actions import costs
from affray.systems.scarterra.actions.gm_tools import TOOLS
from affray.systems.scarterra.actions.listed import ACTIONS
from affray.systems.scarterra.actions.tests import TESTS
from affray.systems.scarterra.harm import aftermath, health
from affray.systems.scarterra.present import sheet
from affray.systems.scarterra.scene import ScarterraScene
from affray.systems.scarterra.sheet.options import ScarterraOptions
from affray.systems.scarterra.sheet.profile import ScarterraProfile
from affray.systems.scarterra.state import hands, holds
from affray.systems.scarterra.state.conditions import CONDITIONS, still_fights
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import snapshot_of, standing_of


class ScarterraRules(Rules[ScarterraFighter, ScarterraOptions]):
    actions = ACTIONS
    tools = TOOLS
    aftermath_tools = aftermath.TOOLS
    conditions = CONDITIONS
    effect_stats = MEANINGS.vocabulary.words["stats"]
    tests = TESTS
    scene = ScarterraScene()
    meanings = MEANINGS

    def triggered(
        self, fight: ScarterraFight, fighter: ScarterraFighter, trigger: Trigger
    ) -> Sequence[Ability]:
        return standing_of(fighter.profile, fighter.effects).triggered.get(trigger, ())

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

    def carried(self, fighter: ScarterraFighter) -> ScarterraFighter:
        return aftermath.carried(fighter)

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
        snapshot = snapshot_of(fighter, fight.options)
        return snapshot.pool(("dexterity", "wits"), snapshot.terms("initiative"))

    def start_round(self, table: Table, fight: ScarterraFight, fighters: Iterable[ScarterraFighter]) -> None:
        for fighter in fighters:
            costs.refresh(fighter)
            if fight.round == 1 and fighter.has("holding"):
                holds.settle(fight)

    def start_turn(self, table: Table, fight: ScarterraFight, fighter: ScarterraFighter) -> None:
        fighter.acted = False

    def end_turn(self, table: Table, fight: ScarterraFight, fighter: ScarterraFighter) -> None:
        fighter.repeating = ""

    def idle(self, fighter: ScarterraFighter) -> str:
        if not fighter.has("incapacitated"):
            return ""
        return "unconscious" if fighter.has("unconscious") else "incapacitated"

    def unfinished(self, fighter: ScarterraFighter) -> str | None:
        return fighter.repeating if fighter.repeating in ACTIONS else None

    def still_fights(self, fighter: ScarterraFighter) -> bool:
        return still_fights(fighter)

    def weapons(self, fighter: ScarterraFighter) -> Mapping[str, str]:
        return {key: sheet.weapon_label(weapon) for key, weapon in hands.at_hand(fighter).items()}


RULES = ScarterraRules()

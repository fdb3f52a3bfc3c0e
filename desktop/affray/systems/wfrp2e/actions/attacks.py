"""The attack actions: standard, swift, charge, all out and guarded, with the grapple and the free attack."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from affray.engine.dice.questions import offer
from affray.engine.dice.sums import signed
from affray.engine.dice.table import Table
from affray.engine.turn.actions import Intent, Preview, Refusal, Result, Setting
from affray.systems.wfrp2e.actions import grapple, shooting
from affray.systems.wfrp2e.actions.costs import (
    DIFFICULTY,
    FREE,
    FULL,
    HALF,
    WfrpAction,
    hindrances,
    out_of_reach,
    refuse,
    spend,
    target_of,
)
from affray.systems.wfrp2e.actions.movement import (
    FREE_BLOW,
    ROUGH,
    YARDS,
    break_away,
    pace_refusals,
    reach_of,
)
from affray.systems.wfrp2e.attack.apply import strike
from affray.systems.wfrp2e.attack.location import HIT, MISFIRED
from affray.systems.wfrp2e.attack.modifiers import Manner
from affray.systems.wfrp2e.attack.plan import Plan, plan_attack, result_of, roll_attack, wielded
from affray.systems.wfrp2e.harm.fate import Spent
from affray.systems.wfrp2e.sheet.gear import time_taken
from affray.systems.wfrp2e.state.conditions import ALL_OUT, GUARDED, PARRYING, idle
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.hands import Wielded

SHORTEST_CHARGE = 4

_CALLED = Setting(
    "called",
    "Called shot",
    key="Shift+C",
    prominent=True,
    for_zone=bool,
    help="−20, and a hit lands on the chosen location.",
)
_UNAWARE = Setting("unaware", "Target unaware", help="+30, and no parry or dodge.")
_MOUNTED = Setting("mounted", "Mounted", kept_by="actor", prominent=True)
_LIGHTNING = Setting("lightning", "Lightning Parry", prominent=True, help="Trades one attack for a parry.")
_LEAVING = offer("Free attacks", "Charging out of a melee draws them. Are they made?")


@dataclass(frozen=True, slots=True)
class _Attack:
    id: str
    halves: int
    manner: Manner
    swift: bool = False
    charges: bool = False

    def perform(self, table: Table, fight: WfrpFight, intent: Intent) -> None:
        attacker, target = fight.fighters[intent.actor], target_of(fight, intent)
        leaves = self.charges and attacker.engaged and target.id not in attacker.engaged
        if leaves and table.ask(attacker, _LEAVING) == "yes" and not break_away(table, fight, attacker):
            spend(fight, attacker, self.halves)
            return
        plan = plan_attack(fight, attacker, target, self.manner, intent)
        way = plan.way
        if self.swift and attacker.swings:
            attacker.swings -= 1
        elif self.halves:
            spend(fight, attacker, self.halves)
            attacker.attacked = True
            if self.swift:
                _begin_swift(attacker, intent)
        if self.manner.stance:
            attacker.gain(self.manner.stance)
        if way.ranged:
            _shoot(table, fight, attacker, target, plan, self.manner, intent)
            return
        fight.turn_on(attacker, target)
        if strike(table, fight, attacker, target, plan) == HIT and self.manner.purpose:
            grapple.seize(table, fight, attacker, target)

    def refusals(self, fight: WfrpFight, intent: Intent) -> list[Refusal]:
        attacker, way = fight.fighters[intent.actor], wielded(fight, intent, self.manner)
        goes_on = self.swift and attacker.swings > 0
        halves, profile = FREE if goes_on else self.halves, attacker.profile
        against = refuse(
            (halves and attacker.attacked, "Only one attack action a round, and it is already made"),
            (not profile.attacks, f"{attacker} has no Attacks"),
            (
                self.swift and profile.attacks == 1 and not profile.on_paper,
                "A swift attack needs 2 or more Attacks",
            ),
            (way.closed, way.closed),
            (intent.settings.get("called") and not intent.zone, "A called shot needs a location: choose one"),
        )
        if way.ranged:
            against += self._shot_refusals(attacker, way, intent, goes_on)
        else:
            against += self._blow_refusals(fight, attacker, intent)
        general = hindrances(fight, attacker, self.id, halves)
        return [*general, *against] if idle(attacker) else [*against, *general]

    def _shot_refusals(
        self, shooter: WfrpFighter, way: Wielded, intent: Intent, goes_on: bool
    ) -> list[Refusal]:
        if self.manner.melee_only:
            return [Refusal(f"This is a melee attack, and {way} is a missile weapon", final=True)]
        return shooting.shot_refusals(shooter, way, intent, standard=self.manner.standard) + refuse(
            (
                self.swift and not goes_on and not shooting.shoots_swiftly(shooter, way),
                "Swift shooting needs a free reload, or a loaded pistol in each hand",
            ),
            (shooter.has("frenzied"), "No one in a frenzy can shoot"),
        )

    def _blow_refusals(self, fight: WfrpFight, attacker: WfrpFighter, intent: Intent) -> list[Refusal]:
        if not self.charges:
            return out_of_reach(intent)
        yards = intent.number("yards")
        close = yards < SHORTEST_CHARGE if yards else intent.target in attacker.engaged
        too_close = refuse(
            (close, f"Too close: a charge needs at least {SHORTEST_CHARGE} yards to the target")
        )
        return too_close + pace_refusals(fight, attacker, "charge", intent)

    def settings(self, fight: WfrpFight, intent: Intent) -> list[Setting]:
        attacker, way = fight.fighters[intent.actor], wielded(fight, intent, self.manner)
        lightning = self.swift and not attacker.swings and "Lightning Parry" in attacker.profile.stats.talents
        return [
            *([shooting.range_setting(way), shooting.SIGHT] if way.ranged else []),
            DIFFICULTY,
            *[_CALLED] * (not self.manner.purpose),
            _UNAWARE,
            *([YARDS, ROUGH] if self.charges else []),
            *[_MOUNTED] * (way.weapon.on_foot < 0),
            *[_LIGHTNING] * lightning,
        ]

    def preview(self, fight: WfrpFight, intent: Intent) -> Preview:
        attacker = fight.fighters[intent.actor]
        plan = plan_attack(fight, attacker, target_of(fight, intent), self.manner, intent)
        chance = plan.chance
        shift = chance.total - chance.base.value
        stat = "BS" if plan.way.ranged else "WS"
        summary = f"{stat} {chance.total}" if chance.known else stat + signed(shift) * bool(shift)
        if plan.to_hit is None:
            return Preview("Ag test to evade" if plan.evasion else "cannot miss")
        if self.swift:
            summary += f" × {attacker.swings or _swings(attacker, intent)}, each:"
        if self.charges and chance.known:
            summary += f", {reach_of(fight, attacker, 'charge', intent)} yd"
        return Preview(summary, (chance,))

    def odds(self, fight: WfrpFight, intent: Intent) -> Callable[[Table], Result] | None:
        attacker, target = fight.fighters[intent.actor], target_of(fight, intent)
        if attacker.profile.on_paper or target.profile.on_paper:
            return None
        plan = plan_attack(fight, attacker, target, self.manner, intent)

        def wounds(table: Table) -> Result:
            outcome = roll_attack(table, fight, attacker, target, plan, [])
            return result_of(table, attacker, target, plan, outcome)

        def grapples(table: Table) -> Result:
            spent: Spent = []
            landed = roll_attack(table, fight, attacker, target, plan, spent).verdict == HIT
            return Result(landed, effect=landed and not grapple.slips(table, fight, target, spent))

        return grapples if self.manner.purpose else wounds


def _swings(attacker: WfrpFighter, intent: Intent) -> int:
    attacks = max(attacker.profile.attacks, 2 if attacker.profile.on_paper else 1)
    return max(1, attacks - bool(intent.settings.get("lightning")))


def _begin_swift(attacker: WfrpFighter, intent: Intent) -> None:
    attacker.swings = _swings(attacker, intent) - 1
    if intent.settings.get("lightning"):
        attacker.gain(PARRYING)


def _shoot(
    table: Table,
    fight: WfrpFight,
    shooter: WfrpFighter,
    target: WfrpFighter,
    plan: Plan,
    manner: Manner,
    intent: Intent,
) -> None:
    shooting.fire(shooter, plan.way)
    verdict = strike(table, fight, shooter, target, plan)
    if "Shrapnel" in plan.way.weapon.qualities and verdict not in MISFIRED:
        for other in (fight.fighters[key] for key in intent.others):
            if other.status == "fighting" and other is not shooter:
                spray = plan_attack(fight, shooter, other, manner, intent._replace(weapon=plan.way.id))
                strike(table, fight, shooter, other, replace(spray, misfire=None))
    if shooter.swings and (idle(shooter) or not (shooting.loaded(shooter) or plan.way.index is None)):
        shooter.swings = 0


def _action(attack: _Attack, label: str, key: str, rule: str) -> WfrpAction:
    return WfrpAction(
        attack.id,
        label,
        key,
        time_taken(attack.halves),
        rule,
        attack.perform,
        attack.refusals,
        attack.settings,
        attack.preview,
        "opponent",
        attack.odds,
        "held" if attack.manner.purpose else "",
    )


STANDARD = _action(
    _Attack("standard-attack", HALF, Manner(standard=True)), "Standard attack", "S", "One blow or one shot."
)
SWIFT = _action(
    _Attack("swift-attack", FULL, Manner(), swift=True),
    "Swift attack",
    "Shift+S",
    "One blow or shot for each Attack. The target can change between them.",
)
CHARGE = _action(
    _Attack("charge", FULL, Manner("charge", melee_only=True), charges=True),
    "Charge",
    "C",
    "One blow at +10, from 4 yards up to four times Movement away.",
)
ALL_OUT_ATTACK = _action(
    _Attack("all-out-attack", FULL, Manner("all out attack", melee_only=True, stance=ALL_OUT)),
    "All out attack",
    "O",
    "One blow at +20, and no parry or dodge until next turn.",
)
GUARDED_ATTACK = _action(
    _Attack("guarded-attack", FULL, Manner("guarded attack", melee_only=True, stance=GUARDED)),
    "Guarded attack",
    "G",
    "One blow at −10, and +10 to parry and dodge until next turn.",
)
GRAPPLE = _action(
    _Attack("grapple", HALF, Manner(standard=True, melee_only=True, purpose="grapple")),
    "Grapple",
    "J",
    "An unarmed standard attack with no damage. The target is held unless it passes an Ag test.",
)
CHARGING_GRAPPLE = _action(
    _Attack("charging-grapple", FULL, Manner("charge", melee_only=True, purpose="grapple"), charges=True),
    "Charge and grapple",
    "Shift+J",
    "A grapple at the end of a charge, at +10.",
)
FREE_ATTACK = _action(
    _Attack("free-attack", FREE, FREE_BLOW),
    "Free attack",
    "Shift+A",
    "One blow outside the round's limit. The app makes those on a foe who leaves a melee by itself.",
)

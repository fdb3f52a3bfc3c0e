"""The attack actions: standard, swift, charge, all out and guarded, with the grapple and the free attack."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from affray.engine.dice.questions import offer
from affray.engine.dice.sums import signed
from affray.engine.dice.table import Table
from affray.engine.state import line
from affray.engine.state.effects import Effect
from affray.engine.turn.actions import Intent, Preview, Refusal, Result, Setting
from affray.systems.wfrp2e.abilities import wards
from affray.systems.wfrp2e.actions import grapple, shooting
from affray.systems.wfrp2e.actions.costs import (
    DIFFICULTY,
    FREE,
    FULL,
    HALF,
    WfrpAction,
    hindrances,
    refuse,
    spend,
    target_of,
)
from affray.systems.wfrp2e.actions.movement import (
    FREE_BLOW,
    ROUGH,
    YARDS,
    altitude_after,
    altitude_setting,
    break_away,
    pace_refusals,
    reach_of,
)
from affray.systems.wfrp2e.actions.reach import altitudes, out_of_reach
from affray.systems.wfrp2e.attack.apply import strike
from affray.systems.wfrp2e.attack.engagement import in_melee, turn_on
from affray.systems.wfrp2e.attack.location import HIT, MISFIRED
from affray.systems.wfrp2e.attack.modifiers import Manner
from affray.systems.wfrp2e.attack.plan import Plan, plan_attack, result_of, roll_attack, weapon_for
from affray.systems.wfrp2e.harm.fate import Spent
from affray.systems.wfrp2e.harm.reactions import topple
from affray.systems.wfrp2e.sheet.gear import time_taken
from affray.systems.wfrp2e.sheet.tables import MODIFIERS
from affray.systems.wfrp2e.state.conditions import ALL_OUT, GUARDED, PARRYING, idle
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.hands import Wielded, has_an_arm
from affray.systems.wfrp2e.state.numbers import Numbers
from affray.systems.wfrp2e.state.snapshot import snapshot_of
from affray.systems.wfrp2e.traits import auras, unseen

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
_LEAVING = offer("Free attacks", "Charging out of a melee draws them. Are they made?", id="free-attacks")
_CHARGING = Effect(
    "Charge", ("charging",), (("attack", MODIFIERS["charge"].value),), "next action", helpful=True
)


@dataclass(frozen=True, slots=True)
class AttackRule:
    id: str
    halves: int
    manner: Manner
    swift: bool = False
    charges: bool = False

    def cost(self, own: Numbers) -> int:
        """A spell may make a full action a half one."""
        return max(HALF, FULL + own.total(f"{self.id} time")) if self.halves == FULL else self.halves

    def blows(self, own: Numbers, intent: Intent) -> int:
        if not self.swift:
            return 1 + own.total(f"{self.id} blows")
        attacks = max(own.attacks_with(intent.weapon), 1 if own.known else 2)
        return max(1, attacks - bool(intent.settings.get("lightning")))

    def goes_on(self, attacker: WfrpFighter) -> bool:
        return attacker.swings > 0 and attacker.swinging == self.id

    def perform(self, table: Table, fight: WfrpFight, intent: Intent) -> None:
        attacker, target = fight.fighters[intent.actor], target_of(fight, intent)
        goes_on = attacker.swings and self.goes_on(attacker)
        for effect in target.effects:
            if not wards.GUARDING.isdisjoint(effect.conditions):
                melee = not weapon_for(fight, intent, self.manner).ranged
                if not wards.braves(table, fight, attacker, target, melee=melee):
                    return
        if self.charges and not goes_on and not self._sets_off(table, fight, attacker, target, intent):
            spend(fight, attacker, self.cost(snapshot_of(attacker, fight.options)))
            return
        plan = plan_attack(fight, attacker, target, self.manner, intent)
        if plan.meets_an_aura:
            self._close_in(fight, intent)
            plan = plan_attack(fight, attacker, target, self.manner, intent)
        if attacker.effects and attacker.has("vanished"):
            unseen.show(attacker)
        own, ranged = plan.attacker, plan.wielded.ranged
        if not ranged:
            if attacker.at is not None:
                line.close_with(fight, attacker, target)
            if attacker.target != target.id or target.id not in attacker.engaged:
                turn_on(fight, attacker, target)
        if goes_on:
            attacker.swings -= 1
        elif self.halves:
            spend(fight, attacker, self.cost(own) if own.quickened else self.halves)
            attacker.attacked = True
            if self.swift or own.quickened:
                self._count_blows(fight, attacker, intent)
            if self.manner.stance is not None:
                attacker.gain(self.manner.stance)
        if ranged:
            _shoot(table, fight, attacker, target, plan, self.manner, intent)
        elif strike(table, fight, attacker, target, plan) == HIT and self.manner.purpose:
            grapple.seize(table, fight, attacker, target, intangible=plan.intangible)

    def _close_in(self, fight: WfrpFight, intent: Intent) -> None:
        """An aura is felt from the first blow."""
        if not weapon_for(fight, intent, self.manner).ranged:
            turn_on(fight, fight.fighters[intent.actor], target_of(fight, intent))
            auras.settle(fight)

    def _foreseen(self, fight: WfrpFight, intent: Intent) -> WfrpFight:
        """The fight as it will stand when the blow is rolled."""
        if auras.between(fight.fighters[intent.actor], target_of(fight, intent)):
            fight = fight.copy()
            self._close_in(fight, intent)
        return fight

    def _sets_off(
        self, table: Table, fight: WfrpFight, charger: WfrpFighter, target: WfrpFighter, intent: Intent
    ) -> bool:
        """False if the charge is stopped before its blow."""
        if charger.has("charging"):
            # Its rider's charge has brought it here, and this is its blow.
            charger.lose("charging")
            return True
        leaves = in_melee(fight, charger) and not fight.are_engaged(charger, target)
        if leaves and table.ask(charger, _LEAVING) == "yes" and not break_away(table, fight, charger):
            return False
        if intent.settings or charger.altitude != target.altitude:
            level = altitude_after(fight, charger, "charge", intent)
            line.set_altitude(
                fight, charger, level if level in altitudes(fight, charger) else charger.altitude
            )
        at = line.beside(charger, target)
        if at != charger.at:
            table.note("{} charges from {} yards to {}", charger, charger.at, at)
        line.move_to(fight, charger, at)
        mount = fight.mount_of(charger)
        if mount and mount.profile.attacks and not mount.attacked:
            mount.gain(_CHARGING)
        if "topple" in charger.profile.stats.standing.abilities:
            turn_on(fight, charger, target)
            return not topple(table, fight, charger)
        return True

    def _count_blows(self, fight: WfrpFight, attacker: WfrpFighter, intent: Intent) -> None:
        own = snapshot_of(attacker, fight.options)
        attacker.swings, attacker.swinging = max(0, self.blows(own, intent) - 1), self.id
        attacker.struck_swiftly = self.swift
        attacker.paired_pistols = self.swift and shooting.has_two_pistols(attacker, own)
        if self.swift and intent.settings.get("lightning"):
            attacker.gain(PARRYING)

    def refusals(self, fight: WfrpFight, intent: Intent) -> list[Refusal]:
        attacker, wielded = fight.fighters[intent.actor], weapon_for(fight, intent, self.manner)
        own, goes_on = snapshot_of(attacker, fight.options), self.goes_on(attacker)
        halves = FREE if goes_on else self.cost(own)
        against = refuse(
            (halves and attacker.attacked, "Only one attack action a round, and it is already made"),
            (not own.attacks, f"{attacker} has no Attacks"),
            (
                self.swift and not goes_on and own.attacks_with(intent.weapon) == 1 and own.known,
                "A swift attack needs 2 or more Attacks",
            ),
            (wielded.closed, wielded.closed),
            (
                self.manner.purpose and not has_an_arm(own.hurt),
                f"{attacker} has no usable arm to grapple with",
            ),
            (intent.settings.get("called") and not intent.zone, "A called shot needs a location: choose one"),
        )
        if wielded.ranged:
            against += self._shot_refusals(fight, attacker, wielded, intent, goes_on)
        else:
            against += self._blow_refusals(fight, attacker, intent)
        against += unseen.refusals(target_of(fight, intent))
        against += wards.refusals(attacker, target_of(fight, intent), melee=not wielded.ranged)
        general = hindrances(fight, attacker, self.id, halves)
        return [*general, *against] if idle(attacker) else [*against, *general]

    def _shot_refusals(
        self, fight: WfrpFight, shooter: WfrpFighter, wielded: Wielded, intent: Intent, goes_on: bool
    ) -> list[Refusal]:
        if self.manner.melee_only:
            return [Refusal(f"This is a melee attack, and {wielded} is a missile weapon", final=True)]
        own = snapshot_of(shooter, fight.options)
        return shooting.shot_refusals(
            fight, shooter, wielded, intent, standard=self.manner.standard
        ) + refuse(
            (
                self.swift
                and not (
                    shooting.keeps_shooting(shooter, own, wielded)
                    if goes_on
                    else shooting.shoots_swiftly(shooter, own, wielded)
                ),
                "Swift shooting needs a free reload, or a loaded pistol in each hand",
            ),
            (shooter.has("frenzied"), "No one in a frenzy can shoot"),
        )

    def _blow_refusals(self, fight: WfrpFight, attacker: WfrpFighter, intent: Intent) -> list[Refusal]:
        if self.charges and self.goes_on(attacker):
            # Any yards are those that its first blow has already covered.
            return out_of_reach(fight, intent._replace(settings={}))
        if not self.charges or attacker.has("charging"):
            return out_of_reach(fight, intent)
        yards = intent.number("yards")
        # The ground is wider than the line, so a distance on it is never too short.
        close = yards < SHORTEST_CHARGE if yards else fight.are_engaged(attacker, target_of(fight, intent))
        too_close = refuse(
            (close, f"Too close: a charge needs at least {SHORTEST_CHARGE} yards to the target")
        )
        return too_close + pace_refusals(fight, attacker, "charge", intent)

    def settings(self, fight: WfrpFight, intent: Intent) -> list[Setting]:
        attacker, wielded = fight.fighters[intent.actor], weapon_for(fight, intent, self.manner)
        lightning = (
            self.swift and not attacker.swings and snapshot_of(attacker, fight.options).has("lightning-parry")
        )
        return [
            *([shooting.range_setting(attacker, wielded), shooting.SIGHT] if wielded.ranged else []),
            DIFFICULTY,
            *([] if self.manner.purpose else [_CALLED]),
            _UNAWARE,
            *([YARDS, ROUGH, *altitude_setting(fight, attacker, "charge", intent)] if self.charges else []),
            *([_MOUNTED] if wielded.weapon.on_foot < 0 and attacker.mount is None else []),
            *([_LIGHTNING] if lightning else []),
        ]

    def preview(self, fight: WfrpFight, intent: Intent) -> Preview:
        fight = self._foreseen(fight, intent)
        attacker = fight.fighters[intent.actor]
        plan = plan_attack(fight, attacker, target_of(fight, intent), self.manner, intent)
        chance = plan.chance
        shift = chance.total - chance.base.value
        stat = "BS" if plan.wielded.ranged else "WS"
        summary = f"{stat} {chance.total}" if chance.known else stat + (signed(shift) if shift else "")
        if plan.to_hit is None:
            return Preview("Ag test to evade" if plan.evasion else "cannot miss")
        blows = (
            attacker.swings
            if self.goes_on(attacker)
            else self.blows(snapshot_of(attacker, fight.options), intent)
        )
        if blows > 1:
            summary += f" × {blows}, each:"
        if self.charges and chance.known:
            summary += f", {reach_of(fight, attacker, 'charge', intent)} yd"
        return Preview(summary, (chance,))

    def odds(self, fight: WfrpFight, intent: Intent) -> Callable[[Table], Result]:
        fight = self._foreseen(fight, intent)
        attacker, target = fight.fighters[intent.actor], target_of(fight, intent)
        plan = plan_attack(fight, attacker, target, self.manner, intent)

        def wounds(table: Table) -> Result:
            outcome = roll_attack(table, fight, attacker, target, plan, [])
            return result_of(table, attacker, target, plan, outcome)

        def grapples(table: Table) -> Result:
            spent: Spent = []
            landed = roll_attack(table, fight, attacker, target, plan, spent).verdict == HIT
            return Result(
                landed,
                effect=landed and not plan.intangible and not grapple.slips(table, fight, target, spent),
            )

        return grapples if self.manner.purpose else wounds


def _shoot(
    table: Table,
    fight: WfrpFight,
    shooter: WfrpFighter,
    target: WfrpFighter,
    plan: Plan,
    manner: Manner,
    intent: Intent,
) -> None:
    shooting.fire(shooter, plan.attacker, plan.wielded)
    verdict = strike(table, fight, shooter, target, plan)
    if plan.wielded.standing.has("shrapnel") and verdict not in MISFIRED:
        for other in (fight.fighters[key] for key in intent.others):
            if other.status == "fighting" and other is not shooter:
                spray = plan_attack(fight, shooter, other, manner, intent._replace(weapon=plan.wielded.id))
                strike(table, fight, shooter, other, replace(spray, misfire=None))
    if shooter.swings:
        armed = plan.wielded.index is None or shooting.loaded(shooter, snapshot_of(shooter, fight.options))
        if idle(shooter) or not armed:
            shooter.swings = 0


# By the id of its action, for whoever weighs one attack against another.
ATTACK_RULES: dict[str, AttackRule] = {}


def _action(attack: AttackRule, label: str, key: str, rule: str) -> WfrpAction:
    ATTACK_RULES[attack.id] = attack
    return WfrpAction(
        attack.id,
        label,
        key,
        cost=time_taken(attack.halves),
        rule=rule,
        perform=attack.perform,
        refusals=attack.refusals,
        settings=attack.settings,
        preview=attack.preview,
        targets="opponent",
        odds=attack.odds,
        effect="held" if attack.manner.purpose else "",
    )


STANDARD = _action(
    AttackRule("standard-attack", HALF, Manner(standard=True)),
    "Standard attack",
    "S",
    "One blow or one shot.",
)
SWIFT = _action(
    AttackRule("swift-attack", FULL, Manner(), swift=True),
    "Swift attack",
    "Shift+S",
    "One blow or shot for each Attack. The target can change between them.",
)
CHARGE = _action(
    AttackRule("charge", FULL, Manner("charge", melee_only=True, charges=True), charges=True),
    "Charge",
    "C",
    "One blow at +10, from 4 yards up to four times Movement away.",
)
ALL_OUT_ATTACK = _action(
    AttackRule("all-out-attack", FULL, Manner("all out attack", melee_only=True, stance=ALL_OUT)),
    "All out attack",
    "O",
    "One blow at +20, and no parry or dodge until next turn.",
)
GUARDED_ATTACK = _action(
    AttackRule("guarded-attack", FULL, Manner("guarded attack", melee_only=True, stance=GUARDED)),
    "Guarded attack",
    "G",
    "One blow at −10, and +10 to parry and dodge until next turn.",
)
GRAPPLE = _action(
    AttackRule("grapple", HALF, Manner(standard=True, melee_only=True, purpose="grapple")),
    "Grapple",
    "J",
    "An unarmed standard attack with no damage. The target is held unless it passes an Ag test.",
)
CHARGING_GRAPPLE = _action(
    AttackRule(
        "charging-grapple",
        FULL,
        Manner("charge", melee_only=True, charges=True, purpose="grapple"),
        charges=True,
    ),
    "Charge and grapple",
    "Shift+J",
    "A grapple at the end of a charge, at +10.",
)
FREE_ATTACK = _action(
    AttackRule("free-attack", FREE, FREE_BLOW),
    "Free attack",
    "Shift+A",
    "One blow outside the round's limit. The app makes those on a foe who leaves a melee by itself.",
)

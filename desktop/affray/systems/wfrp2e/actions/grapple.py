"""Holding a foe, and getting free of a hold or a snare."""

from affray.engine.dice.questions import Test
from affray.engine.dice.sums import Sum
from affray.engine.dice.table import Table
from affray.engine.state.sides import PARTY
from affray.engine.turn.actions import Intent, Preview, Refusal, Setting
from affray.systems.wfrp2e.actions.action_rolls import attempt, contest, passes, struggle, worth_rolling
from affray.systems.wfrp2e.actions.costs import FREE, FULL, action
from affray.systems.wfrp2e.attack.apply import deal
from affray.systems.wfrp2e.attack.damage import weapon_harm
from affray.systems.wfrp2e.attack.location import location_roll
from affray.systems.wfrp2e.attack.modifiers import Attack, Declared, Manner
from affray.systems.wfrp2e.harm.fate import Spent, pay
from affray.systems.wfrp2e.state.conditions import GRAPPLED, GRAPPLING
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.hands import UNARMED
from affray.systems.wfrp2e.state.snapshot import snapshot_of

_CRUSHING = Manner(melee_only=True)
_CRUSH = Setting("crush", "Try for damage", True, help="An opposed S test. A win deals unarmed damage.")


def slips(table: Table, fight: WfrpFight, target: WfrpFighter, spent: Spent) -> bool:
    chance = snapshot_of(target, fight.options).chance("ag", kinds=("legs",))
    return not target.has("helpless") and passes(
        table, target, Test("Slip the hold", chance, id="slip-the-hold"), spent
    )


def seize(
    table: Table, fight: WfrpFight, holder: WfrpFighter, target: WfrpFighter, *, intangible: str
) -> None:
    spent: Spent = []
    if (worth_rolling(fight, decided=bool(intangible)) and slips(table, fight, target, spent)) or intangible:
        table.note("{} slips out of {}'s grasp", target, holder)
    else:
        # One can hold only one, though several can hold the same.
        _let_go(fight, holder)
        if not fight.holders_of(target):
            target.lose("grappled")
        fight.take_hold(holder, target, GRAPPLING, GRAPPLED)
        table.note("{} holds {}", holder, target)
    pay(table, spent)


def end_of_turn(table: Table, fight: WfrpFight, holder: WfrpFighter) -> None:
    """For one who has made no attack, and so has not kept any hold."""
    if holder.has("grappling"):
        _let_go(fight, holder)
        table.note("{} did not keep hold, and the grapple ends", holder)


def _let_go(fight: WfrpFight, holder: WfrpFighter) -> None:
    for held in fight.held_by(holder):
        fight.let_go(holder, held)


def _victim(fight: WfrpFight, holder: WfrpFighter) -> WfrpFighter | None:
    return next(iter(fight.held_by(holder)), None)


def _strength(fight: WfrpFight, fighter: WfrpFighter) -> tuple[WfrpFighter, Sum]:
    own = snapshot_of(fighter, fight.options)
    return fighter, own.chance("s", kinds=("wrestling",))


def _hold(table: Table, fight: WfrpFight, holder: WfrpFighter, intent: Intent) -> None:
    held = _victim(fight, holder)
    holder.attacked = True
    crushes = intent.settings.get("crush", _CRUSH.default)
    if (
        held
        and crushes
        and struggle(
            table, fight, "Strength", _strength(fight, holder), _strength(fight, held), id="strength"
        )
    ):
        own, other = snapshot_of(holder, fight.options), snapshot_of(held, fight.options)
        attack = Attack(
            own.numbers,
            other.exposure,
            own.hands.by_id[UNARMED],
            _CRUSHING,
            Declared(),
            in_the_party=holder.side == PARTY,
        )
        harm = weapon_harm(attack, own.chance("ws"))
        table.begin_attack(held)
        zone: str | None = other.chart.nearest(intent.zone).id if intent.zone else None
        # A vampire bites wherever it can, so only armour makes the place worth a roll.
        drinks = own.has("blood-drain") and own.house.runs_traits
        if zone is None and not (drinks and other.known and len(set(harm.soak.totals.values())) == 1):
            zone = table.ask(holder, location_roll(other.chart))
        deal(table, fight, holder, held, wielded=attack.wielded, harm=harm, zone=zone, cause="grapple")
    else:
        table.note("{} keeps hold of {}", holder, held)


def _release(table: Table, fight: WfrpFight, holder: WfrpFighter, intent: Intent) -> None:
    table.note("{} lets go of {}", holder, _victim(fight, holder))
    _let_go(fight, holder)


def _holding(fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> list[Refusal]:
    return [] if fight.held_by(actor) else [Refusal(f"{actor} holds no one", final=True)]


def _escape(fight: WfrpFight, actor: WfrpFighter) -> Sum:
    """A snare gives the choice of Strength or Agility, so the better one is taken."""
    if actor.has("grappled"):
        return _strength(fight, actor)[1]
    own = snapshot_of(actor, fight.options)
    return max(own.chance("s"), own.chance("ag"), key=lambda chance: chance.total)


def _break_free(table: Table, fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> None:
    """One test, against the strongest, breaks every hold."""
    holders, chance = fight.holders_of(actor), _escape(fight, actor)
    if holders:
        strongest = max((_strength(fight, holder) for holder in holders), key=lambda each: each[1].total)
        freed = contest(table, "Break free", (actor, chance), strongest, id="break-free")
    else:
        freed = attempt(table, actor, "Break free", chance, id="break-free")
    table.note("{} {}", actor, "breaks free" if freed else "is still held")
    if freed:
        actor.lose("grappled" if actor.has("grappled") else "snared")
        for holder in holders:
            fight.let_go(holder, actor)


def _held(fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> list[Refusal]:
    held = actor.has("grappled") or actor.has("snared")
    return [] if held else [Refusal(f"{actor} is neither held nor snared", final=True)]


def _escape_preview(fight: WfrpFight, intent: Intent) -> Preview:
    chance = _escape(fight, fight.fighters[intent.actor])
    return Preview(f"{chance.base.reason} {chance.total}" if chance.known else "")


HOLD = action(
    "hold",
    "Keep hold",
    key="Shift+N",
    halves=FULL,
    rule="Keeps a grapple with no roll. Winning an opposed S test also deals unarmed damage.",
    then=_hold,
    rules=_holding,
    settings=lambda *_: [_CRUSH],
)
RELEASE = action(
    "release", "Let go", key="Shift+Y", halves=FREE, rule="Ends a grapple.", then=_release, rules=_holding
)
BREAK_FREE = action(
    "break-free",
    "Break free",
    key="Shift+X",
    halves=FULL,
    rule="An opposed S test against a grapple; the better of S and Ag against a snare.",
    then=_break_free,
    rules=_held,
    preview=_escape_preview,
)

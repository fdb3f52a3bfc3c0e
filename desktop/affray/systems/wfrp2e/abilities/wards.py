"""Attacking the warded and the invisible. Each takes a test, once a turn, before the action is spent."""

from affray.engine.dice.questions import Test
from affray.engine.dice.sums import Term
from affray.engine.dice.table import Table
from affray.engine.state.effects import Effect
from affray.engine.turn.actions import Refusal
from affray.systems.wfrp2e.abilities.gates import resistance
from affray.systems.wfrp2e.actions.action_rolls import attempt
from affray.systems.wfrp2e.actions.skills import skill_chance
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of

WARD = "ward"
# The conditions of a target that must be braved.
GUARDING = frozenset({"warded", "invisible"})
_TO_FIND_THE_INVISIBLE = -20
_PASSED, _FAILED = "braved", "held off"


def _ward(target: WfrpFighter, *, melee: bool) -> int | None:
    """The modifier of the hardest ward against this kind of attack."""
    found = []
    for effect in target.effects:
        if "warded" in effect.conditions:
            clauses = [clause for clause in effect.standing if clause.verb == WARD]
            found += [each.amount.base for each in clauses if melee or "melee only" not in each.tags]
            if not clauses:
                found.append(0)
    return min(found, default=None)


def _tested(attacker: WfrpFighter, target: WfrpFighter, result: str) -> bool:
    return any(result in effect.tags and effect.source == target.id for effect in attacker.effects)


def refusals(attacker: WfrpFighter, target: WfrpFighter, *, melee: bool) -> list[Refusal]:
    if not melee and target.has("invisible"):
        return [Refusal(f"{target} is invisible, so no shot or missile can be aimed at it")]
    if _tested(attacker, target, _FAILED):
        return [Refusal(f"{attacker} cannot attack {target} this turn: choose another action or target")]
    return []


def braves(
    table: Table, fight: WfrpFight, attacker: WfrpFighter, target: WfrpFighter, *, melee: bool
) -> bool:
    """Whether the attack goes ahead. One who has failed already is here because the GM overrules that."""
    ward, unseen = _ward(target, melee=melee), melee and target.has("invisible")
    if (ward is None and not unseen) or any(_tested(attacker, target, each) for each in (_PASSED, _FAILED)):
        return True
    own = snapshot_of(attacker, fight.options)
    tests: list[tuple[Test, str]] = []
    if unseen:
        chance = skill_chance(
            own, "Perception", more=[Term(_TO_FIND_THE_INVISIBLE, "invisible", "invisible")]
        )
        tests.append((Test("Perception", chance, id="perception"), "cannot find"))
    if ward is not None and not own.has("mindless"):
        chance = own.chance("wp", [Term(ward, "ward", "ward"), *resistance(own)])
        tests.append((Test("Ward", chance, id="ward"), "dares not attack"))
    failure = next(
        (words for test, words in tests if not attempt(table, attacker, test.name, test.chance, id=test.id)),
        "",
    )
    if failure:
        table.note("{} {} {}, and must do something else", attacker, failure, target)
    name = f"{'Held off by' if failure else 'May attack'} {target}"[:120]
    tags = (_FAILED if failure else _PASSED,)
    attacker.gain(Effect(name, tags=tags, source=target.id, helpful=not failure).lasting(0))
    return not failure

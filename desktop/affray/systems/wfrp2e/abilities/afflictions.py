"""The verbs that harm without wounding: a lost grip, horror, madness, bewilderment and burnt-out magic."""

from dataclasses import replace

from affray.engine.abilities.record import Clause
from affray.engine.abilities.running import amount_of
from affray.engine.dice.questions import Mishap
from affray.engine.state.effects import Effect
from affray.systems.wfrp2e.abilities.use import WfrpMeanings, WfrpUse
from affray.systems.wfrp2e.actions import fear
from affray.systems.wfrp2e.harm.insanity import gain_insanity
from affray.systems.wfrp2e.state.conditions import ROUNDS_A_DAY
from affray.systems.wfrp2e.state.fighter import WfrpFighter
from affray.systems.wfrp2e.state.hands import ARMS, held_in, let_go
from affray.systems.wfrp2e.state.snapshot import snapshot_of

# Each row gives a condition, which holds for as long as the bewilderment does.
_BEWILDERMENT = Mishap(
    "Bewildered",
    (
        (20, "slowed", "has one half action a turn"),
        (40, "wandering", "runs in a random direction"),
        (60, "lashing out", "attacks all out, or charges, whoever is nearest"),
        (80, "dazed", "can neither act nor dodge"),
        (100, "helpless", "is helpless"),
    ),
    "d100 for how it shows",
    id="bewildered",
)


def bewilder(use: WfrpUse, bearer: WfrpFighter, effect: Effect) -> Effect:
    word = use.table.ask(bearer, _BEWILDERMENT)
    told = next(words for _, each, words in _BEWILDERMENT.rows if each == word)
    use.table.note("{} {}", bearer, told)
    bearer.lose("bewildered")
    return replace(effect, conditions=("bewildered", word), text=f"It {told}.")


def drop(meanings: WfrpMeanings, use: WfrpUse, clause: Clause) -> None:
    """Whatever is held. A shield stays on."""
    victim = use.subject(clause)
    held = sorted({index for arm in ARMS if (index := held_in(victim, arm)) is not None})
    for index in held:
        let_go(victim, index)
    names = " and ".join(victim.profile.stats.gear[index].name for index in held)
    use.table.note("{} drops {}", victim, names or "whatever is in hand")


def horrify(meanings: WfrpMeanings, use: WfrpUse, clause: Clause) -> None:
    """A fresh test against Fear or Terror, whichever the verb is."""
    fear.face(use.table, use.fight, use.subject(clause), fear.BY_ID[clause.verb], fear.kind_of(use.owner))


def madden(meanings: WfrpMeanings, use: WfrpUse, clause: Clause) -> None:
    gain_insanity(
        use.table,
        use.subject(clause),
        amount_of(meanings, use, clause.amount, "Insanity Points", id="insanity-points"),
    )


def burn_out(meanings: WfrpMeanings, use: WfrpUse, clause: Clause) -> None:
    """Magic falls to 0, and a point comes back each day."""
    victim = use.subject(clause)
    for day in range(1, snapshot_of(victim, use.fight.options).magic + 1):
        drain = Effect(use.ability.name, modifiers=(("magic", -1),), cause=f"day {day}", text="−1 Magic.")
        victim.gain(drain.lasting(day * ROUNDS_A_DAY))

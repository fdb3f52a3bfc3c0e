"""Action rolls that are not attacks: the contests of a grapple, and loading a bow in haste."""

from affray.engine.dice.sums import Term
from affray.engine.turn.actions import Intent, Refusal
from affray.systems.scarterra.attack.declared import declared
from affray.systems.scarterra.pool import Pool, difficulty
from affray.systems.scarterra.state import willpower
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import snapshot_of


def action_roll(
    name: str,
    fight: ScarterraFight,
    fighter: ScarterraFighter,
    traits: tuple[str, ...],
    base: int,
    intent: Intent | None = None,
    split: int = 0,
    *,
    id: str,
) -> Pool:
    """With an intent, this is the actor's roll and takes the GM's settings."""
    snapshot, declaration = snapshot_of(fighter, fight.options), declared(intent.settings if intent else {})
    ignored = intent.ignored if intent else frozenset()
    size = snapshot.action_pool(
        traits,
        [Term(-split, "split action", "split-action"), Term(declaration.extra_dice, "GM's dice", "gm-dice")],
        ignored,
    )
    harder = [*snapshot.terms("difficulty"), Term(declaration.difficulty, "GM", "gm-difficulty")]
    target = difficulty(Term(base, "difficulty"), harder, ignore=ignored)
    return Pool(
        name,
        size,
        target,
        id=id,
        specialty=declaration.specialty,
        willed=declaration.willpower,
        no_willpower=willpower.barred(fighter),
    )


def refusals(pool: Pool) -> list[Refusal]:
    against = []
    if pool.empty:
        against.append(Refusal(pool.spent))
    if pool.too_large:
        against.append(Refusal(pool.too_large, final=True))
    if pool.willed and pool.no_willpower:
        against.append(Refusal(pool.no_willpower))
    return against

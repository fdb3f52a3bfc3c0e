"""The rolls that the GM calls for: any two traits, Willpower, or a bare pool."""

from collections.abc import Mapping, Sequence

from affray.engine.dice.sums import Sum, Term
from affray.engine.dice.table import Table
from affray.engine.model import Value
from affray.engine.parts import Tests
from affray.engine.turn.actions import Setting, Tested
from affray.systems.scarterra.pool import Pool, difficulty, roll
from affray.systems.scarterra.sheet.options import ScarterraOptions
from affray.systems.scarterra.sheet.profile import ATTRIBUTES, COMBAT_ABILITIES, OTHER_ABILITIES
from affray.systems.scarterra.state import willpower
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import snapshot_of

_AND = " + "
_MOST_BARE_DICE = 20
_USUAL = ("perception + alertness", "dexterity + stealth", "dexterity + athletics", "willpower")


def pool_for(
    fight: ScarterraFight, fighter: ScarterraFighter, test: str, values: Mapping[str, Value]
) -> Pool:
    """An action roll, unless it is Willpower or marked reflexive. A bare pool is rolled as it is given."""
    snapshot, traits = snapshot_of(fighter, fight.options), test.split(_AND)
    base, more = (
        Term(int(values.get("difficulty", 6)), "difficulty"),
        Term(int(values.get("extra_dice", 0)), "GM", "gm-dice"),
    )
    specialty = bool(values.get("specialty"))
    if test.isdecimal():
        return Pool(
            "Pool",
            Sum.of(Term(int(test), "as given"), [more]),
            difficulty(base),
            specialty=specialty,
            id="pool",
        )
    if values.get("reflexive") or test == "willpower":
        return Pool(
            test.title(),
            snapshot.pool(traits, [more]),
            difficulty(base),
            id=test,
            specialty=specialty,
            named_for_traits=True,
        )
    return Pool(
        test.title(),
        snapshot.action_pool(traits, [more]),
        difficulty(base, snapshot.terms("difficulty")),
        id=test,
        named_for_traits=True,
        specialty=specialty,
        no_willpower=willpower.barred(fighter),
    )


class ScarterraTests(Tests[ScarterraFighter, ScarterraOptions]):
    settings = (
        Setting(
            "difficulty", "Difficulty", 6, low=2, high=10, step=1, steps=("Easier", "Harder"), prominent=True
        ),
        Setting("extra_dice", "Extra dice", 0, low=-20, high=20),
        Setting("reflexive", "Reflexive", help="Wounds and fatigue take no dice from it."),
        Setting("specialty", "Specialty", help="Each 10 counts as two successes."),
    )

    def choices(self, fight: ScarterraFight) -> Mapping[str, str]:
        """With whatever abilities and schools the GM has put on the sheets."""
        written = [
            name for f in fight.fighters.values() for name in (*f.profile.abilities, *f.profile.schools)
        ]
        seconds = dict.fromkeys(name.lower() for name in (*COMBAT_ABILITIES, *OTHER_ABILITIES, *written))
        tests = [*_USUAL, *ATTRIBUTES]
        for place, attribute in enumerate(ATTRIBUTES):
            tests += [
                f"{attribute}{_AND}{other}" for other in (*seconds, *ATTRIBUTES[place + 1 :], "willpower")
            ]
        bare = {str(dice): f"A pool of {dice}" for dice in range(1, _MOST_BARE_DICE + 1)}
        return {test: test.title() for test in tests} | bare

    def roll(
        self,
        table: Table,
        fight: ScarterraFight,
        fighter: ScarterraFighter,
        test: str,
        values: Mapping[str, Value],
    ) -> Tested:
        if fighter.has("incapacitated") and test not in ("stamina", "willpower") and not test.isdecimal():
            table.note("{} is incapacitated, and cannot try", fighter)
            return Tested(False)
        score = roll(table, fighter, pool_for(fight, fighter, test, values))
        willpower.pay_for(table, fighter, score)
        return Tested(score.successes > 0, (score.successes,))

    def prevails(self, own: Tested, opposing: Tested) -> bool:
        """The one opponent is the actor, who must do better than each of those who resist."""
        return own.standing is not None and own.standing >= (opposing.standing or ())

    def together(self, results: Sequence[Tested]) -> str:
        scores = [result.standing[0] for result in results if result.standing]
        return f"Successes together: {' + '.join(map(str, scores))} = {sum(scores)}"


TESTS = ScarterraTests()

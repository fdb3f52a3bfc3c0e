"""One test for any number of fighters, plain or opposed: "Everyone test Perception"."""

from collections.abc import Mapping, Sequence

from affray.engine.dice.questions import Test
from affray.engine.dice.sums import Sum, Term
from affray.engine.dice.table import Table
from affray.engine.game import AnySystem
from affray.engine.model import Value
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.turn.actions import Tested


def call_test(
    system: AnySystem,
    table: Table,
    fight: AnyFight,
    fighters: Sequence[Fighter],
    test: str,
    values: Mapping[str, Value],
    *,
    against: tuple[Fighter, str] | None = None,
) -> list[int]:
    """The ids of those who fail. `against` is an opponent and its test: it rolls once, for all of them."""
    tests = system.rules.tests
    names, defaults = tests.choices(fight), {setting.id: setting.default for setting in tests.settings}
    opposing = tests.roll(table, fight, *against, defaults) if against else None
    failed, results = set(), []
    # The app's dice come first, so that it never holds up the players.
    for fighter in table.in_any_order(sorted(fighters, key=lambda fighter: not fighter.app_rolls)):
        own = tests.roll(table, fight, fighter, test, {**defaults, **values})
        results.append(own)
        if against and opposing:
            passed = tests.prevails(own, opposing)
            if passed is None:
                passed = _beats(table, fighter, own, against[0], opposing)
            verb = "beats" if passed else "does not beat"
            if passed and own.standing is not None and own.standing == opposing.standing:
                verb = "matches"
            table.note("{}'s {} {} {}'s {}", fighter, names[test], verb, against[0], names[against[1]])
        else:
            passed = own.passed
            table.note("{} {} the {} test", fighter, "passes" if passed else "fails", names[test])
        if not passed:
            failed.add(fighter.id)
    failures = [fighter for fighter in fighters if fighter.id in failed]
    if len(fighters) > 1:
        table.note("{}: {}", names[test], _summary(failures, len(fighters)))
    one_side = len({fighter.side for fighter in fighters}) == 1
    if len(results) > 1 and one_side and not against and (total := tests.together(results)):
        table.note("{}", total)
    return [fighter.id for fighter in failures]


def _summary(failures: Sequence[Fighter], tested: int) -> str:
    if not failures:
        return f"all {tested} passed"
    return f"{len(failures)} of {tested} failed ({', '.join(fighter.name for fighter in failures)})"


def _beats(table: Table, fighter: Fighter, own: Tested, opponent: Fighter, opposing: Tested) -> bool:
    """A tie changes nothing, so it goes against the one who tests."""
    if not (own.passed and opposing.passed):
        return own.passed
    if own.standing is None or opposing.standing is None:
        question = Sum.of(Term(0, f"{opponent}, who passed too. Does {fighter} do better?"), known=False)
        return table.ask(fighter, Test("Opposed test", question, id="opposed-test"))
    return own.standing > opposing.standing

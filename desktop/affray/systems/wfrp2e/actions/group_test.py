"""A test that the GM calls for, of any characteristic or skill. It costs no action."""

from collections.abc import Mapping, Sequence

from affray.engine.bundled import plain
from affray.engine.dice.questions import Answer, PassOrFail
from affray.engine.dice.table import Table
from affray.engine.model import Value
from affray.engine.parts import Tests
from affray.engine.turn.actions import Tested
from affray.systems.wfrp2e.actions.action_rolls import PassedRoll, by_degrees, degrees
from affray.systems.wfrp2e.actions.costs import DIFFICULTY
from affray.systems.wfrp2e.actions.skills import cannot_fail, skill_chance, untrained
from affray.systems.wfrp2e.harm.fate import Spent, pay, rerolls
from affray.systems.wfrp2e.sheet.options import WfrpOptions
from affray.systems.wfrp2e.sheet.talents import SKILLS
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of

_IN_FULL = {
    "ws": "Weapon Skill",
    "bs": "Ballistic Skill",
    "s": "Strength",
    "t": "Toughness",
    "ag": "Agility",
    "int": "Intelligence",
    "wp": "Will Power",
    "fel": "Fellowship",
}
_COMMONEST = ("Perception", "wp", "t", "ag", "s", "Concealment", "Silent Move")


class _CalledTest(PassOrFail[Tested]):
    """It also keeps how well it was passed, in case it is opposed."""

    __slots__ = ()

    def read(self, faces: Sequence[int]) -> Tested:
        roll, chance = faces[0], self.chance.total
        return Tested(roll <= chance, PassedRoll(degrees(chance, roll), -roll))

    def by_verdict(self, passed: bool) -> Tested:
        return Tested(passed)

    def succeeded(self, result: Tested) -> bool:
        return result.passed

    def describe(self, answer: Answer, result: Tested) -> str:
        told = super().describe(answer, result)
        count = degrees(self.chance.total, answer.faces[0]) if answer.faces else 0
        return f"{told} {by_degrees(count)}" if count else told


class WfrpTests(Tests[WfrpFighter, WfrpOptions]):
    settings = (DIFFICULTY,)

    def choices(self, fight: WfrpFight) -> Mapping[str, str]:
        """With the skills that only someone's sheet has, such as one Trade or Lore."""
        on_sheets = [name for fighter in fight.fighters.values() for name in fighter.profile.skills]
        skills = {plain(name): name for name in (*on_sheets, *(skill.name for skill in SKILLS))}
        tests = [*_COMMONEST, *_IN_FULL, *sorted(skills.values())]
        return {test: _IN_FULL.get(test, test) for test in tests}

    def roll(
        self, table: Table, fight: WfrpFight, fighter: WfrpFighter, test: str, values: Mapping[str, Value]
    ) -> Tested:
        if cannot_fail(fighter, test):
            return Tested(True)
        for refusal in untrained(fighter, test):
            table.note("{} cannot try: {}", fighter, refusal.rule)
            return Tested(False)
        chance = skill_chance(snapshot_of(fighter, fight.options), test, int(values[DIFFICULTY.id]))
        question = _CalledTest(_IN_FULL.get(test, test), chance, id=test)
        spent: Spent = []
        tested = table.ask(fighter, question)
        if not tested.passed and rerolls(table, fighter, spent):
            tested = table.ask(fighter, question.again())
        pay(table, spent)
        return tested


TESTS = WfrpTests()

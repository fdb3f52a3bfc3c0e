"""Using a skill: any test, plain or opposed."""

from collections.abc import Collection, Iterable

from affray.engine.bundled import plain
from affray.engine.dice.sums import Sum, Term
from affray.engine.dice.table import Table
from affray.engine.turn.actions import Intent, Preview, Refusal, Setting
from affray.systems.wfrp2e.actions.action_rolls import attempt, contest, struggle
from affray.systems.wfrp2e.actions.costs import DIFFICULTY, action, refuse, target_of
from affray.systems.wfrp2e.sheet.talents import CHARACTERISTICS, SKILLS, skill_key
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import Snapshot, snapshot_of

GUNSMITH = "Trade (Gunsmith)"
_MENTAL = ("int", "wp", "fel")
_BODILY = ("ws", "bs", "s", "ag")
_TIME = Setting(
    "time", "Takes", "half", {"free": "no time", "half": "a half action", "full": "a full action"}
)


def characteristic_of(test: str) -> str:
    """A skill that the app does not know is taken to be one of Intelligence."""
    if test in CHARACTERISTICS:
        return test
    skill = SKILLS.find(test) or SKILLS.find(test.partition("(")[0])
    return skill.characteristic if skill else "int"


def skill_chance(
    own: Snapshot, test: str, modifier: int = 0, ignore: Collection[str] = (), *, more: Iterable[Term] = ()
) -> Sum:
    """`test` is a characteristic's key or a skill's name."""
    stat = characteristic_of(test)
    bonus = 0 if test in CHARACTERISTICS or not own.known else own.stats.skill(test)
    modifiers = [Term(bonus or 0, test, "skill"), *more, Term(modifier, "difficulty", "difficulty")]
    kinds: tuple[str, ...] = ("legs",) if stat == "ag" else ()
    if test not in CHARACTERISTICS:
        kinds = (*kinds, skill_key(test))
    return own.chance(stat, modifiers, kinds=kinds, trained=bonus is not None, ignore=ignore)


def cannot_fail(fighter: WfrpFighter, test: str) -> bool:
    """The mindless have no mind to test."""
    return snapshot_of(fighter).has("mindless") and characteristic_of(test) in _MENTAL


def untrained(fighter: WfrpFighter, test: str) -> list[Refusal]:
    skill = SKILLS.find(test)
    lacks = fighter.profile.stats.skill(test) is None and not fighter.profile.on_paper
    return refuse((skill and skill.advanced and lacks, f"{test} is an advanced skill, and needs training"))


def _tests(fighter: WfrpFighter) -> dict[str, str]:
    own = {plain(name): name for name in fighter.profile.skills}
    names = [*own.values(), *(skill.name for skill in SKILLS if plain(skill.name) not in own)]
    return CHARACTERISTICS | {name: name for name in names if name not in CHARACTERISTICS}


def _settings(fight: WfrpFight, intent: Intent) -> list[Setting]:
    tests = _tests(fight.fighters[intent.actor])
    against = {"": "no one", **_tests(target_of(fight, intent))}
    return [
        Setting("test", "Test", "ag", tests, kept_by="actor", prominent=True),
        Setting("opposed", "Opposed by", "", against, prominent=True, help="The selected fighter's test."),
        DIFFICULTY,
        _TIME,
    ]


def _test(intent: Intent) -> str:
    return str(intent.settings.get("test", "ag"))


def _chance(fight: WfrpFight, intent: Intent) -> Sum:
    own = snapshot_of(fight.fighters[intent.actor], fight.options)
    return skill_chance(own, _test(intent), intent.number("modifier"), intent.ignored)


def _use(table: Table, fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> None:
    test, opposed, target = _test(intent), str(intent.settings.get("opposed", "")), target_of(fight, intent)
    name = CHARACTERISTICS.get(test, test)
    if opposed:
        other, threatens = snapshot_of(target, fight.options), plain(test) == "intimidate"
        unmoved = (threatens and other.immune("intimidation")) or cannot_fail(target, opposed)
        resists = skill_chance(other, opposed, more=other.terms("against intimidation") if threatens else ())
        sides = (actor, _chance(fight, intent)), (target, resists)
        if characteristic_of(opposed) in _BODILY or target.has("unconscious") or target.has("asleep"):
            won = not unmoved and struggle(table, fight, name, *sides, id=test)
        else:
            won = not unmoved and contest(table, name, *sides, id=test)
        table.note("{} {} the {} test against {}", actor, "wins" if won else "does not win", name, target)
        return
    passed = cannot_fail(actor, test) or attempt(table, actor, name, _chance(fight, intent), id=test)
    table.note("{} {} the {} test", actor, "passes" if passed else "fails", name)
    if passed and plain(test) == plain(GUNSMITH):
        clear_jams(table, fight, target)


def clear_jams(table: Table, fight: WfrpFight, owner: WfrpFighter) -> None:
    for index, item in enumerate(owner.kit):
        if item.jammed:
            owner.change_item(index, jammed=False)
            table.note("{}'s {} is cleared", owner, owner.profile.stats.gear[index].name)


def _rules(fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> list[Refusal]:
    if intent.settings.get("opposed") and target_of(fight, intent) is actor:
        return [Refusal("An opposed test needs someone else: select a row", final=True)]
    return untrained(actor, _test(intent))


def _preview(fight: WfrpFight, intent: Intent) -> Preview:
    chance, test = _chance(fight, intent), _test(intent)
    name = CHARACTERISTICS.get(test, test)
    return Preview(f"{name} {chance.total}" if chance.known else name, (chance,))


def _cost(fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> int:
    return list(_TIME.choices).index(str(intent.settings.get("time", _TIME.default)))


USE_SKILL = action(
    "use-skill",
    "Use a skill",
    key="Shift+T",
    halves=("varies", _cost),
    rule="Any test, plain or opposed. An untrained basic skill uses half the characteristic.",
    then=_use,
    rules=_rules,
    settings=_settings,
    preview=_preview,
    targets="anyone",
)

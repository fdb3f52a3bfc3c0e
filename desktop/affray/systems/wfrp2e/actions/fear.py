"""Fear, Terror and the Unsettling."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from affray.engine.dice.sums import Sum
from affray.engine.dice.table import Table
from affray.engine.present.looks import look_of
from affray.engine.state.effects import Effect
from affray.engine.turn.actions import Intent, Preview, Refusal
from affray.engine.turn.roster import stem
from affray.systems.wfrp2e.actions.action_rolls import attempt
from affray.systems.wfrp2e.actions.costs import FREE, action
from affray.systems.wfrp2e.harm.insanity import gain_insanity
from affray.systems.wfrp2e.sheet.profile import Stats
from affray.systems.wfrp2e.state.conditions import FRIGHTENED, TERRIFIED, UNSETTLED
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.numbers import Numbers
from affray.systems.wfrp2e.state.snapshot import snapshot_of


class Horror(NamedTuple):
    # Also what one can be immune to.
    id: str
    label: str
    effect: Effect
    # The numbers that help against it.
    helped_by: tuple[str, ...]


TERROR = Horror("terror", "Terror", TERRIFIED, ("nerve",))
FEAR = Horror("fear", "Fear", FRIGHTENED, ("nerve", "fear"))
UNSETTLING = Horror("unsettling", "Unsettling", UNSETTLED, ())
# By the id of the talent that causes each, the worst first.
HORRORS = {"terrifying": TERROR, "frightening": FEAR, "unsettling": UNSETTLING}
BY_ID = {horror.id: horror for horror in HORRORS.values()}


def felt(fight: WfrpFight, fighter: WfrpFighter, horror: Horror) -> Horror | None:
    """What a horror is to this fighter, if it is anything."""
    own = snapshot_of(fighter, fight.options)
    if own.immune(horror.id):
        return None
    return FEAR if horror is TERROR and own.has("fearless") else horror


def kind_of(creature: WfrpFighter) -> str:
    return stem(creature.profile.name)


def horror_of(fight: WfrpFight, fighter: WfrpFighter, creature: WfrpFighter) -> Horror | None:
    """The creature's horror, if it still calls for a test. Each kind is faced once in a fight."""
    if fighter.rider is not None or creature.hidden or kind_of(creature) in fighter.faced:
        return None
    horror = _worst_horror(snapshot_of(creature, fight.options).numbers)
    if not horror and creature.profile.stats.elf and _dreads_elves(fight, fighter):
        horror = FEAR
    return horror if horror and felt(fight, fighter, horror) else None


@lru_cache(maxsize=1024)
def _worst_horror(creature: Numbers) -> Horror | None:
    return next((horror for id, horror in HORRORS.items() if creature.has(id)), None)


def _dreads_elves(fight: WfrpFight, fighter: WfrpFighter) -> bool:
    if not snapshot_of(fighter, fight.options).has("fears-elves"):
        return False
    friends = elves = 0
    for other in fight.fighters.values():
        if other.status != "fighting":
            continue
        if other.side == fighter.side:
            friends += 1
        elif other.profile.stats.elf:
            elves += 1
    return friends < 2 * elves


@lru_cache(maxsize=256)
def _may_horrify(creature: Stats) -> bool:
    return creature.elf or any(map(creature.standing.has, HORRORS))


def unfaced(fight: WfrpFight, fighter: WfrpFighter) -> tuple[Horror, str] | None:
    """The next horror that calls for a test, and the kind of creature that causes it."""
    for key in fight.order:
        other = fight.fighters[key]
        if other.side == fighter.side or other.status != "fighting":
            continue
        if (other.effects or _may_horrify(other.profile.stats)) and (
            horror := horror_of(fight, fighter, other)
        ):
            return horror, kind_of(other)
    return None


def _nerve(fight: WfrpFight, fighter: WfrpFighter, horror: Horror) -> Sum:
    return snapshot_of(fighter, fight.options).chance("wp", kinds=horror.helped_by)


def _of_the_kind(fight: WfrpFight, fighter: WfrpFighter, cause: str) -> list[WfrpFighter]:
    """The foes that one test covers. One with another name but the same look and numbers is of the kind."""
    foes = fight.opponents(fighter)
    met = next((other for other in fight.fighters.values() if kind_of(other) == cause), None)
    if met is None or not fight.options.house.runs_traits:
        return [foe for foe in foes if kind_of(foe) == cause]
    nature = _nature(met.profile.stats)
    return [foe for foe in foes if kind_of(foe) == cause or _nature(foe.profile.stats) == nature]


@lru_cache(maxsize=256)
def _nature(stats: Stats) -> tuple[object, ...]:
    return look_of(stats.profile).key, stats.scores, stats.profile.talents


@lru_cache(maxsize=256)
def _caused(effect: Effect, cause: str) -> Effect:
    return replace(effect, cause=cause, text=f"{effect.name} by {cause}. {effect.text}") if cause else effect


def _stands_firm(table: Table, fight: WfrpFight, fighter: WfrpFighter, horror: Horror, cause: str) -> bool:
    name = f"{horror.label} ({cause})" if cause else horror.label
    return attempt(table, fighter, name, _nerve(fight, fighter, horror), id=f"{horror.id} of {cause}")


def face(table: Table, fight: WfrpFight, fighter: WfrpFighter, faced: Horror, cause: str = "") -> None:
    horror = felt(fight, fighter, faced)
    if cause:
        kinds = map(kind_of, _of_the_kind(fight, fighter, cause))
        fighter.faced = tuple(dict.fromkeys([*fighter.faced, cause, *kinds]))
    if not horror or _stands_firm(table, fight, fighter, horror, cause):
        table.note("{} stands firm{}", fighter, cause and f" against {cause}")
        return
    effect, by = horror.effect, cause and f" by {cause}"
    # A mount takes its rider's Fear or Terror, with no test of its own.
    for each in fight.pair(fighter) if fighter.mount is not None and horror is not UNSETTLING else [fighter]:
        each.gain(_caused(effect, cause))
    table.note("{} is {}{}", fighter, effect.name.lower(), by)
    if horror is TERROR:
        gain_insanity(table, fighter)


def face_all(table: Table, fight: WfrpFight, fighter: WfrpFighter) -> None:
    """One test for each kind of foe that calls for one."""
    if unfaced(fight, fighter) is None:
        table.note("{} has nothing new to fear here", fighter)
    while next_up := unfaced(fight, fighter):
        face(table, fight, fighter, *next_up)


def retest(table: Table, fight: WfrpFight, fighter: WfrpFighter) -> None:
    """At the start of the victim's turn, until it passes or the cause is gone. A timed one just runs out."""
    if fighter.rider is not None:
        return
    for horror in HORRORS.values():
        kind = horror.effect
        for effect in [e for e in fighter.effects if e.conditions == kind.conditions and e.ends == "removed"]:
            gone = effect.cause and not _of_the_kind(fight, fighter, effect.cause)
            if gone or _stands_firm(table, fight, fighter, horror, effect.cause):
                for each in fight.pair(fighter):
                    each.effects = tuple(other for other in each.effects if other != effect)
                table.note("{} is no longer {}", fighter, kind.name.lower())
            else:
                table.note(
                    "{} is still {}{}", fighter, kind.name.lower(), effect.cause and f" by {effect.cause}"
                )


def _face(table: Table, fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> None:
    if next_up := unfaced(fight, actor):
        face(table, fight, actor, *next_up)


def _rules(fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> list[Refusal]:
    return [] if unfaced(fight, actor) else [Refusal(f"{actor} has nothing new to fear here", final=True)]


def _preview(fight: WfrpFight, intent: Intent) -> Preview:
    actor = fight.fighters[intent.actor]
    next_up = unfaced(fight, actor)
    if next_up is None:
        return Preview()
    faced, cause = next_up
    horror = felt(fight, actor, faced) or faced
    chance, against = _nerve(fight, actor, horror), f"{horror.label}: {cause}"
    return Preview(f"{chance.total}, {against}" if chance.known else against)


FACE_FEAR = action(
    "face-fear",
    "Test nerve",
    key="Shift+E",
    halves=FREE,
    rule="A WP test on meeting each kind of creature that causes Fear or Terror, or is Unsettling.",
    then=_face,
    rules=_rules,
    preview=_preview,
)

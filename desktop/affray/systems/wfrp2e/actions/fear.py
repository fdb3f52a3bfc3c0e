"""Fear, Terror and the Unsettling."""

from dataclasses import replace

from affray.engine.dice.sums import Sum
from affray.engine.dice.table import Table
from affray.engine.turn.actions import Intent, Preview, Refusal
from affray.engine.turn.roster import stem
from affray.systems.wfrp2e.actions.action_rolls import attempt
from affray.systems.wfrp2e.actions.costs import FREE, action
from affray.systems.wfrp2e.harm.insanity import gain_insanity
from affray.systems.wfrp2e.sheet.tables import applying
from affray.systems.wfrp2e.state.conditions import FRIGHTENED, TERRIFIED, UNSETTLED
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of

# The talent that causes each horror, the worst first.
HORRORS = {"Terrifying": "Terror", "Frightening": "Fear", "Unsettling": "Unsettling"}
_EFFECTS = {"Terror": TERRIFIED, "Fear": FRIGHTENED, "Unsettling": UNSETTLED}


def felt(fighter: WfrpFighter, horror: str) -> str:
    """What a horror is to this fighter; "" if it is nothing."""
    talents = fighter.profile.stats.talents
    if fighter.profile.mindless or "Undead" in talents or "Will of Iron" in talents:
        return ""
    if "Fearless" in talents:
        return "Fear" if horror == "Terror" else ""
    return horror


def kind_of(creature: WfrpFighter) -> str:
    return stem(creature.profile.name)


def horror_of(fighter: WfrpFighter, creature: WfrpFighter) -> str:
    """The creature's horror, if it still calls for a test. Each kind is faced once in a fight."""
    talents = creature.profile.stats.talents
    if talents.isdisjoint(HORRORS) or creature.hidden or kind_of(creature) in fighter.faced:
        return ""
    horror = next(horror for talent, horror in HORRORS.items() if talent in talents)
    return horror if felt(fighter, horror) else ""


def unfaced(fight: WfrpFight, fighter: WfrpFighter) -> WfrpFighter | None:
    return next((other for other in fight.opponents(fighter) if horror_of(fighter, other)), None)


def _nerve(fight: WfrpFight, fighter: WfrpFighter, horror: str) -> Sum:
    own = snapshot_of(fighter, fight.options)
    return own.chance(
        "wp", applying(("Stout-hearted", horror != "Unsettling" and "Stout-hearted" in own.talents))
    )


def face(table: Table, fight: WfrpFight, fighter: WfrpFighter, horror: str, cause: str = "") -> None:
    horror = felt(fighter, horror)
    if cause:
        fighter.faced += (cause,)
    if not horror or attempt(table, fighter, horror, _nerve(fight, fighter, horror)):
        table.note("{} stands firm", fighter)
        return
    fighter.gain(replace(_EFFECTS[horror], cause=cause))
    table.note("{} is {}", fighter, _EFFECTS[horror].name.lower())
    if horror == "Terror":
        gain_insanity(table, fighter)


def retest(table: Table, fight: WfrpFight, fighter: WfrpFighter) -> None:
    """At the start of the victim's turn, until it passes or the cause is gone. A timed one just runs out."""
    for horror, kind in _EFFECTS.items():
        for effect in [e for e in fighter.effects if e.conditions == kind.conditions and e.ends == "removed"]:
            gone = effect.cause and all(kind_of(other) != effect.cause for other in fight.opponents(fighter))
            if gone or attempt(table, fighter, horror, _nerve(fight, fighter, horror)):
                fighter.shed(effect)
                table.note("{} is no longer {}", fighter, kind.name.lower())
            else:
                table.note("{} is still {}", fighter, kind.name.lower())


def _face(table: Table, fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> None:
    if creature := unfaced(fight, actor):
        face(table, fight, actor, horror_of(actor, creature), kind_of(creature))


def _rules(fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> list[Refusal]:
    return [] if unfaced(fight, actor) else [Refusal(f"{actor} has nothing new to fear here", final=True)]


def _preview(fight: WfrpFight, intent: Intent) -> Preview:
    actor = fight.fighters[intent.actor]
    creature = unfaced(fight, actor)
    if creature is None:
        return Preview()
    chance = _nerve(fight, actor, horror := felt(actor, horror_of(actor, creature)))
    return Preview(f"{chance.total}, " * chance.known + f"{horror}: {kind_of(creature)}")


FACE_FEAR = action(
    "face-fear",
    "Test nerve",
    "Shift+E",
    FREE,
    "A WP test on meeting each kind of creature that causes Fear or Terror, or is Unsettling.",
    _face,
    _rules,
    preview=_preview,
)

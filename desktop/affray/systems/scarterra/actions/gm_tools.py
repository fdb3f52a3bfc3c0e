"""What the GM does to fighters outside their turns: harm, healing, fatigue and Willpower."""

from collections.abc import Mapping

from affray.engine.dice.sums import Term
from affray.engine.dice.table import Table
from affray.engine.turn.actions import Setting, Tool
from affray.systems.scarterra.abilities import triggers
from affray.systems.scarterra.attack import areas, shields
from affray.systems.scarterra.attack.damage import soak_pool, soaked
from affray.systems.scarterra.harm import health
from affray.systems.scarterra.magic import reserves
from affray.systems.scarterra.pool import Pool, Score, dice_count, difficulty, roll
from affray.systems.scarterra.present import narration
from affray.systems.scarterra.sheet.gear import DamageType
from affray.systems.scarterra.sheet.options import ScarterraOptions
from affray.systems.scarterra.sheet.spells import Power
from affray.systems.scarterra.state import hands, willpower
from affray.systems.scarterra.state.conditions import UNCONSCIOUS
from affray.systems.scarterra.state.fighter import SHIELD_LEVELS, ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import snapshot_of

ScarterraTool = Tool[ScarterraFighter, ScarterraOptions]
Values = Mapping[str, bool | int | str]

_KINDS: dict[str, DamageType] = {kind: kind for kind in ("lethal", "aggravated", "bashing")}
_FIRST_FATIGUE_DIFFICULTY, _MOST_FATIGUE = 3, 3


def _damage(table: Table, fight: ScarterraFight, fighter: ScarterraFighter, values: Values) -> None:
    levels, kind = int(values["amount"]), _KINDS[str(values["type"])]
    dodged = areas.dodge(table, fight, fighter) if values["area"] else 0
    soak = soak_pool(snapshot_of(fighter, fight.options), kind) if values["soak"] else None
    harm = soaked(table, fighter, Score(levels), soak, dodged)
    table.record(narration.hazard, None, fighter, harm, kind, fight.options)
    health.hurt(table, fight, fighter, harm.levels, kind, "body")
    triggers.when_wounded(table, fight, fighter, harm.levels)


def _heal(table: Table, fight: ScarterraFight, fighter: ScarterraFighter, values: Values) -> None:
    health.mend(table, fighter, int(values["amount"]), _KINDS.get(str(values["type"])))


def _set_shield(table: Table, fight: ScarterraFight, fighter: ScarterraFighter, values: Values) -> None:
    if fighter.profile.shield is None:
        table.note("{} has no shield", fighter)
    else:
        fighter.shield_damage = int(values["levels"])
        marked = f"{fighter.shield_damage} of {SHIELD_LEVELS}"
        table.note("{}'s shield has {} marked: {}", fighter, marked, shields.label(fighter))


def _change_willpower(table: Table, fight: ScarterraFight, fighter: ScarterraFighter, values: Values) -> None:
    rating = fighter.profile.willpower
    if fighter.profile.on_paper:
        table.note("{}'s Willpower is kept on paper", fighter)
    else:
        fighter.willpower_spent = max(0, min(rating, fighter.willpower_spent - int(values["points"])))
        table.note("{} has {} of {} Willpower", fighter, willpower.points(fighter), rating)


def _change_reserve(table: Table, fight: ScarterraFight, fighter: ScarterraFighter, values: Values) -> None:
    powers: list[Power] = [power for power in reserves.NAMES if reserves.full(fighter.profile, power)]
    if not powers:
        table.note("{} has no Quintessence or mana to count", fighter)
    for power in powers:
        reserves.spend(fighter, power, -int(values["points"]))
        table.note("{} has {}", fighter, reserves.in_words(fighter, power))


def _willpower_roll(table: Table, fight: ScarterraFight, fighter: ScarterraFighter, values: Values) -> None:
    size = snapshot_of(fighter, fight.options).pool(("willpower",))
    score = roll(
        table,
        fighter,
        Pool(
            "Willpower",
            size,
            difficulty(Term(int(values["difficulty"]), "set")),
            id="willpower",
            named_for_traits=True,
        ),
    )
    table.note("{} rolls Willpower: {}", fighter, score)


def _fatigue(table: Table, fight: ScarterraFight, fighter: ScarterraFighter, values: Values) -> None:
    snapshot, shield = snapshot_of(fighter, fight.options), fighter.profile.shield
    harder = [Term(fighter.fatigue_checks, "earlier checks", "earlier-checks")]
    burdened = ("shield",) if hands.shield_fills_hand(fighter) else ()
    if shield and burdened:
        # A medium shield is +1 and a large one +2, as they are against missiles.
        harder.append(Term(shield.passive_ranged, "shield", "shield"))
    harder += snapshot.terms("fatigue difficulty", circumstances=burdened)
    target = difficulty(Term(_FIRST_FATIGUE_DIFFICULTY, "fatigue"), harder)
    score = roll(table, fighter, Pool("Fatigue", snapshot.pool(("stamina",)), target, id="fatigue"))
    fighter.fatigue_checks += 1
    if score.successes:
        table.note("{} keeps going", fighter)
    elif score.botch or fighter.fatigue >= _MOST_FATIGUE:
        fighter.gain(UNCONSCIOUS)
        health.fall(fighter)
        table.note("{} collapses from fatigue", fighter)
    else:
        fighter.fatigue += 1
        table.note("{} tires, and is {} down", fighter, dice_count(fighter.fatigue))


def _recover(table: Table, fight: ScarterraFight, fighter: ScarterraFighter, values: Values) -> None:
    fighter.fatigue = fighter.fatigue_checks = 0
    fighter.lose("unconscious")
    table.note("{} has rested, and is no longer tired", fighter)


DAMAGE: ScarterraTool = Tool(
    "damage",
    "Damage",
    "Levels of damage from a spell, a fire or a fall.",
    _damage,
    (
        Setting("amount", "Levels", 1),
        Setting("soak", "Soak applies", True),
        Setting("type", "Type", "lethal", _KINDS),
        Setting("area", "Dodged as an area effect", help="Each success removes a level before the soak."),
    ),
    "H",
)
HEAL: ScarterraTool = Tool(
    "heal",
    "Heal",
    "Clear boxes, from the bottom of the track.",
    _heal,
    (Setting("amount", "Levels", 1), Setting("type", "Type", "any", {"any": "lightest first", **_KINDS})),
    "Shift+H",
)
SHIELD: ScarterraTool = Tool(
    "shield",
    "Mark or mend a shield",
    "Up to 3 levels it is OK, at 4 or 5 Damaged, at 6 Useless and at 7 Destroyed.",
    _set_shield,
    (Setting("levels", "Levels marked", 0, high=SHIELD_LEVELS),),
)
WILLPOWER: ScarterraTool = Tool(
    "willpower",
    "Regain or lose Willpower",
    "Temporary points, up to the permanent rating.",
    _change_willpower,
    (Setting("points", "Points regained", 1, low=-10, high=10),),
)
RESERVE: ScarterraTool = Tool(
    "magic",
    "Regain or lose Quintessence and mana",
    "Points, up to four times Willpower and the caster's dots.",
    _change_reserve,
    (Setting("points", "Points regained", 4, low=-999),),
)
TOOLS: tuple[ScarterraTool, ...] = (
    DAMAGE,
    HEAL,
    SHIELD,
    WILLPOWER,
    RESERVE,
    Tool(
        "willpower-roll",
        "Willpower roll",
        "The permanent rating, with no wound penalty.",
        _willpower_roll,
        (Setting("difficulty", "Difficulty", 6, low=2, high=10),),
    ),
    Tool(
        "fatigue",
        "Fatigue check",
        "Stamina at difficulty 3, one harder each time. Each failure costs a die, and a fourth failure or a "
        "botch brings unconsciousness.",
        _fatigue,
    ),
    Tool("recover", "Recover from fatigue", "A rest ends fatigue and its checks.", _recover),
)

"""What is declared before any die is rolled, beyond the manoeuvre, the weapon and the target."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from affray.engine.turn.actions import Setting
from affray.systems.scarterra.harm.health import KINDS
from affray.systems.scarterra.state.fighter import MAX_PARTS

BEST, NONE = "best", "none"


class Declared(NamedTuple):
    """Each field is the setting with that id, at its default."""

    extra_dice: int = 0
    difficulty: int = 0
    damage_dice: int = 0
    soak_dice: int = 0
    specialty: bool = False
    willpower: bool = False
    split: str = "1"
    called: str = "torso"
    position: str = "front"
    unaware: bool = False
    unseen: bool = False
    duel: bool = False
    range: str = "normal"
    throw_range: str = "normal"
    side_arm: bool = False
    deals: str = "usual"

    defence: str = BEST
    forbidden_defence: str = NONE
    full_defence: bool = False
    defence_dice: int = 0
    defence_difficulty: int = 0
    defence_specialty: bool = False
    defence_willpower: bool = False
    footing_willpower: bool = False


def declared(settings: Mapping[str, Any]) -> Declared:
    return _declared(*settings.items())


@lru_cache(maxsize=256)
def _declared(*settings: tuple[str, Any]) -> Declared:
    return Declared(**{id: value for id, value in settings if id in Declared._fields})


class CalledShot(NamedTuple):
    difficulty: int
    damage: int
    zone: str


CALLED_SHOTS = {
    "torso": CalledShot(0, 0, "body"),
    "arm": CalledShot(1, 0, "right_arm"),
    "leg": CalledShot(1, 0, "left_leg"),
    "head": CalledShot(2, 1, "head"),
    "hand": CalledShot(2, 1, "right_arm"),
    "foot": CalledShot(2, 1, "left_leg"),
    "eye": CalledShot(3, 2, "head"),
    "heart": CalledShot(3, 2, "body"),
}


def _called_at(zone: str) -> str:
    """The called shot that a click on the figure means."""
    return {"head": "head", "body": "torso"}.get(zone) or ("leg" if zone.endswith("_leg") else "arm")


def _setting(id: str, label: str, choices: Mapping[str, str] | None = None, **more: Any) -> Setting:
    return Setting(id, label, Declared._field_defaults[id], choices or {}, **more)


def _dice(id: str, label: str, **more: Any) -> Setting:
    return _setting(id, label, low=-100, high=100, **more)


_BUYS = "A point buys one success. Typing ! with the roll does the same."

DIFFICULTY = _setting(
    "difficulty",
    "Difficulty",
    low=-8,
    high=8,
    step=1,
    steps=("Easier", "Harder"),
    help="The GM's own modifier.",
)
ANY_ROLL = (
    DIFFICULTY,
    _dice("extra_dice", "Extra dice"),
    _setting("willpower", "Willpower", key="Shift+I", help=_BUYS),
    _setting("specialty", "Specialty", key="Shift+Y", help="Each 10 counts as two successes."),
)
SPLIT = _setting(
    "split",
    "Attacks",
    {str(n): f"split into {n}" if n > 1 else "one" for n in range(1, MAX_PARTS + 1)},
    key="Shift+X",
    prominent=True,
    help="Two attacks lose 2 and 3 dice, three lose 3, 4 and 5.",
)
CALLED = _setting(
    "called",
    "Called shot",
    {
        name: f"{name}, +{shot.difficulty} difficulty" if shot.difficulty else "none"
        for name, shot in CALLED_SHOTS.items()
    },
    key="C",
    prominent=True,
    for_zone=_called_at,
    help="Harder to land. A head, hand or foot adds a damage die, an eye or the heart two.",
)
CIRCUMSTANCES = (
    _setting(
        "position",
        "From",
        {side: side for side in ("front", "flank", "rear")},
        key="Shift+B",
        prominent=True,
        help="One more die from the flank and two from the rear, unless the target notices.",
    ),
    _setting("unaware", "Target unaware", help="No active defence, and no roll to notice a blindside."),
    _setting("unseen", "Target unseen", help="+2 difficulty in melee, and no shot at all."),
)
DUEL = _setting(
    "duel",
    "Single foe",
    key="Shift+O",
    kept_by="actor",
    prominent=True,
    help="A Duelist weapon has one more attack die while its wielder fights a single opponent.",
)
SIDE_ARM = _setting("side_arm", "Side-arm", help="Strength + Athletics, +1 difficulty, two more damage dice.")
DAMAGE_DICE = _dice("damage_dice", "Extra damage dice")
WOUNDING = (
    _dice("soak_dice", "Extra soak dice"),
    _setting("deals", "Damage type", {kind: kind for kind in ("usual", *KINDS)}),
)
DEFENDING = (
    _setting(
        "full_defence",
        "Target goes on full defence",
        help="It gives up its attack: to roll twice in cinematic rounds, to defend all round in simple ones.",
    ),
    _dice("defence_dice", "Extra defence dice"),
    _setting("defence_difficulty", "Defence difficulty", low=-8, high=8),
    _setting("defence_willpower", "Willpower on the defence", help=_BUYS),
    _setting("defence_specialty", "Specialty on the defence"),
)
FOOTING = _setting("footing_willpower", "Willpower on the footing", help=_BUYS)


def defence_setting(choices: Mapping[str, str]) -> Setting:
    told = "The target's defence, declared before any die and remembered. Only legal ones are offered."
    picks = {"D": "dodge", "X": NONE}
    return _setting(
        "defence", "Defence", choices, key="P", kept_by="target", prominent=True, help=told, picks=picks
    )


def forbidden_defence_setting(choices: Mapping[str, str]) -> Setting:
    told = "A defence that the rules forbid. Ctrl+Enter then goes ahead."
    return _setting("forbidden_defence", "Forbidden defence", {NONE: "none", **choices}, help=told)


def range_setting(id: str, choices: Mapping[str, str]) -> Setting:
    return _setting(id, "Range", choices, key="Shift+N", kept_by="actor", prominent=True)

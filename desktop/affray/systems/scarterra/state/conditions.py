"""The conditions a fighter can be in. What they do to its numbers is in `conditions.json`."""

from dataclasses import replace

from affray.engine.state.effects import Effect
from affray.engine.state.fighter import Fighter

PRONE = Effect(
    "Prone",
    ("prone",),
    text="Close attacks on it gain a die, its own lose two, and a shield gives no passive defence.",
)
DISORIENTED = Effect(
    "Disoriented",
    ("disoriented",),
    (("difficulty", 1),),
    "turns",
    1,
    text="Its attacks and defences are 1 difficulty harder.",
)
INCAPACITATED = Effect(
    "Incapacitated", ("incapacitated",), text="No turns and no defences. It is hit without a roll, but soaks."
)
# The same, but it comes and goes with the health track.
TRACK_FULL = replace(INCAPACITATED, cause="wounds")
DRAINED_OUT = replace(INCAPACITATED, cause="drained")
UNCONSCIOUS = replace(INCAPACITATED, name="Unconscious", conditions=("unconscious", "incapacitated"))
_IN_A_GRAPPLE = "It can only block, or parry with a Grappling weapon. Other weapons attack at +2 difficulty."
GRAPPLING = Effect("Grappling", ("grappling",), text=_IN_A_GRAPPLE)
HELD = Effect("Held", ("held", "grappling"), text=f"{_IN_A_GRAPPLE} Others gain 2 dice against it.")
HOLDING = Effect("Holding", ("holding", "grappling"), text=_IN_A_GRAPPLE)
HUGGING = replace(HOLDING, name="Bear hug", conditions=("hugging", "holding", "grappling"))
UNAWARE = Effect("Unaware", ("unaware",), text="No active defence, and no roll to notice a blindside.")
SURPRISED = Effect(
    "Surprised",
    ("surprised", "unaware"),
    ends="round",
    text="Unaware for this round: no active defence, and no roll to notice a blindside.",
)
BLINDED = Effect("Blinded", ("blinded",), text="Close attacks at +2 difficulty, and no ranged attacks.")
UNFLINCHING = Effect(
    "Ignoring wounds", ("unflinching",), ends="round", helpful=True, text="No wound penalty, by Willpower."
)

CONDITIONS = {
    effect.conditions[0]: effect
    for effect in (
        PRONE,
        DISORIENTED,
        HELD,
        HOLDING,
        GRAPPLING,
        UNAWARE,
        SURPRISED,
        BLINDED,
        INCAPACITATED,
        UNCONSCIOUS,
    )
}


def weapon_bashed(penalty: int) -> Effect:
    text = f"Its next attack is {penalty} difficulty harder."
    return Effect("Weapon bashed", ("jarred",), (("attack difficulty", penalty),), text=text)


def drained(attribute: str, dots: int) -> Effect:
    text = f"{attribute.title()} is {dots} lower. At 0 it is incapacitated."
    return Effect(
        f"{attribute.title()} drained", ("drained",), ((attribute, -dots),), ends="treated", text=text
    )


def still_fights(fighter: Fighter) -> bool:
    return not (fighter.effects and fighter.has("incapacitated"))

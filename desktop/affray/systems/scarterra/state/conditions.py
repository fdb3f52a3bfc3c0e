"""The conditions a fighter can be in, and what an effect may change."""

from dataclasses import replace

from affray.engine.state.effects import Effect
from affray.engine.state.fighter import Fighter

# Effects change these. "Action" rolls are attacks, active defences and grapple contests.
STATS = {
    "dice": "action dice",
    "difficulty": "action difficulty",
    "attack dice": "attack dice",
    "attack difficulty": "attack difficulty",
    "defence dice": "defence dice",
    "defence difficulty": "defence difficulty",
    "damage dice": "damage dice",
    "soak dice": "soak dice",
    "initiative": "initiative",
}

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
UNCONSCIOUS = replace(INCAPACITATED, name="Unconscious", conditions=("unconscious", "incapacitated"))
_IN_A_GRAPPLE = "It can only block, or parry with a Grappling weapon. Other weapons attack at +2 difficulty."
GRAPPLING = Effect("Grappling", ("grappling",), text=_IN_A_GRAPPLE)
# In a grapple between two fighters, the cause of each is the other's id.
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


def still_fights(fighter: Fighter) -> bool:
    return not fighter.has("incapacitated")

"""The points on which Scarterra's articles disagree or are silent. Each default is our reading."""

from typing import Literal

from pydantic import Field

from affray.engine.state.options import Options


class ScarterraOptions(Options):
    round_mode: Literal["cinematic", "simple"] = Field(
        "cinematic",
        title="Rounds",
        description="Cinematic rounds give an A action to attack and a B action to defend or move. "
        "Simple rounds give one action for everything.",
    )
    disarm_damage: Literal["one die fewer", "normal"] = Field(
        "one die fewer",
        title="Disarm's damage pool",
        description="The pool whose successes must beat the target's Strength.",
    )
    trip_damage: Literal["one die fewer, bashing", "normal"] = Field(
        "one die fewer, bashing",
        title="Trip's damage",
        description="Normal is the whole pool, of the weapon's own damage type.",
    )
    bypass_soak: Literal["armour soaks", "armour ignored"] = Field(
        "armour soaks",
        title="Armour against Bypass Armor",
        description="Whether the four extra damage dice are the whole benefit.",
    )
    convertible: Literal["no penalty", "one die fewer"] = Field(
        "no penalty",
        title="Subduing with a Convertible weapon",
        description="The +1 difficulty is always waived. The lost damage die may stay.",
    )
    lethal_soak: Literal["armour only", "armour and stamina"] = Field(
        "armour only",
        title="Soaking lethal and aggravated",
        description="Whether anyone in armour adds Stamina to its dice.",
    )
    ones_on_damage_soak: bool = Field(
        True,
        title="1s cancel on damage and soak",
        description="When off, a 1 on those rolls is just a die that missed.",
    )
    wounds_reduce_damage: bool = Field(
        True,
        title="Wounds reduce damage",
        description="The attacker's wound penalty comes off Strength-based damage pools too.",
    )
    lethal_overflow: Literal["upgrades bashing", "kills"] = Field(
        "upgrades bashing",
        title="Lethal damage on a full track",
        description="What a lethal level does when the track is full but some of it is only bashing.",
    )
    damaged_shield: Literal["halves passive defence", "also halves parry"] = Field(
        "halves passive defence",
        title="A Damaged shield",
        description="Whether the parry's dice pool is halved as well, rounding up.",
    )

    def __hash__(self) -> int:
        # They key the rules' caches, which seldom meet more than one set.
        return hash(self.round_mode)

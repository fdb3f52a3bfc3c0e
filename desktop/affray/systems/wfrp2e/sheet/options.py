"""The choices of rule that an encounter can make. Each default is the book's."""

from functools import cached_property
from typing import Literal

from pydantic import Field

from affray.engine.state.options import Options


class WfrpOptions(Options):
    armour: Literal["advanced", "basic"] = Field(
        "advanced",
        title="Armour",
        description="Advanced adds up the pieces on each location. Basic gives 1, 3 or 5 points all over.",
    )
    off_hand_parry_penalty: bool = Field(
        False, title="Off-hand parry penalty", description="A parry with the off hand takes that hand's −20."
    )
    fury: Literal["everyone", "players only"] = Field(
        "everyone", title="Ulric's Fury", description="Whose tens on the damage die can add more dice."
    )
    fury_unconfirmed: bool = Field(
        False, title="Fury needs no test", description="A ten adds dice without a second roll to hit."
    )
    minions: Literal["criticals", "sudden death", "drop at 0 Wounds"] = Field(
        "criticals",
        title="Minions",
        description="What fells those who are neither in the party nor marked as major characters.",
    )
    separate_location: bool = Field(
        False,
        title="Location rolled separately",
        description="A fresh d100 finds the location, not the attack roll reversed.",
    )
    hit_charts: Literal["rulebook", "bestiary"] = Field(
        "rulebook",
        title="Hit locations",
        description="One table for every body, or the Bestiary's own for each, with wing criticals.",
    )
    mounted_combat: bool = Field(
        False,
        title="Modifiers in the saddle",
        description="A rider dodges, and shoots two-handed weapons, at −20. With Ride and a war mount it has "
        "+10 WS against those on foot.",
    )

    @cached_property
    def house(self) -> "House":
        return House(self)


class House:
    """The options that bear on an attack. Hashed by identity, so it is a cheap key for what is cached."""

    def __init__(self, options: WfrpOptions) -> None:
        self.options = options
        self.fury, self.fury_unconfirmed = options.fury, options.fury_unconfirmed
        self.separate_location = options.separate_location
        self.basic_armour = options.armour == "basic"
        self.off_hand_parry_penalty = options.off_hand_parry_penalty
        self.detailed_charts = options.hit_charts == "bestiary"
        self.runs_traits = options.special_rules == "run"

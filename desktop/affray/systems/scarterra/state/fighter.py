"""What a fight changes about a Scarterra combatant."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, with_config

from affray.engine.model import STATE_CONFIG, Count
from affray.engine.state.fight import Fight
from affray.engine.state.fighter import Fighter
from affray.systems.scarterra.sheet.options import ScarterraOptions
from affray.systems.scarterra.sheet.profile import ScarterraProfile

SHIELD_LEVELS = 7
MAX_PARTS = 6

Parts = Annotated[int, Field(ge=1, le=MAX_PARTS)]
# What has been given to defence this round: the B action, both, or a simple round's full defence.
Stance = Literal["", "b", "both", "dodge", "parry", "block"]


@with_config(STATE_CONFIG)
@dataclass(slots=True)
class ScarterraFighter(Fighter):
    profile: ScarterraProfile

    bashing: Count = 0
    lethal: Count = 0
    aggravated: Count = 0
    shield_damage: Annotated[int, Field(ge=0, le=SHIELD_LEVELS)] = 0
    willpower_spent: Count = 0
    fatigue_checks: Count = 0
    fatigue: Count = 0
    quintessence_spent: Count = 0
    mana_spent: Count = 0

    # Weapons, by their place in the profile's arsenal. Any that is in none of these is carried.
    hand: Count | None = None
    off_hand: Count | None = None
    dropped: tuple[Count, ...] = ()
    broken: tuple[Count, ...] = ()
    unloaded: tuple[Count, ...] = ()
    doubled: bool = False
    # Turns spent aiming at `target`.
    aim: Count = 0

    # This round. A simple round's one action is A.
    a_parts: Parts = 1
    a_done: Count = 0
    b_parts: Parts = 1
    b_done: Count = 0
    stance: Stance = ""
    # The dice lost because the defence is one part of a split action.
    stance_split: Count = 0
    defences_made: Count = 0
    willed: bool = False
    # The attack that some creatures make besides their action, and the free walk.
    extra_attacked: bool = False
    walked: bool = False

    # This turn: whether anything has been done, and the attack that was split.
    acted: bool = False
    repeating: str = ""

    @property
    def levels(self) -> int:
        return self.bashing + self.lethal + self.aggravated

    @property
    def boxes_left(self) -> int:
        return len(self.profile.boxes) - self.bashing - self.lethal - self.aggravated

    @property
    def health(self) -> tuple[int, int]:
        return (0, 0) if self.profile.on_paper else (self.boxes_left, len(self.profile.boxes))

    @property
    def box_penalty(self) -> int:
        return self.profile.penalty_at(self.levels)

    def check(self) -> None:
        if self.boxes_left < 0:
            raise ValueError(
                f"bashing, lethal, aggravated: {self.levels} levels do not fit in "
                f"{len(self.profile.boxes)} boxes"
            )
        arsenal = self.profile.arsenal
        held = {"hand": (self.hand,), "off_hand": (self.off_hand,)}
        others = {"dropped": self.dropped, "broken": self.broken, "unloaded": self.unloaded}
        for name, places in {**held, **others}.items():
            for place in places:
                if place is not None and not (place < len(arsenal) and arsenal[place].holdable):
                    raise ValueError(f"{name}: weapon {place} is not one that the fighter could hold")


ScarterraFight = Fight[ScarterraFighter, ScarterraOptions]

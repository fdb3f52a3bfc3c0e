"""Scarterra: its saved types and bundled content."""

from affray.engine.game import GameSystem
from affray.systems.scarterra.sheet.abilities import MERITS
from affray.systems.scarterra.sheet.gear import ARMOUR, SHIELDS, WEAPONS
from affray.systems.scarterra.sheet.options import ScarterraOptions
from affray.systems.scarterra.sheet.profile import CREATURES, ScarterraProfile
from affray.systems.scarterra.sheet.spells import SPELLS
from affray.systems.scarterra.state.fighter import ScarterraFighter

SYSTEM = GameSystem(
    id="scarterra",
    title="Scarterra",
    package="affray.systems.scarterra",
    profile_type=ScarterraProfile,
    fighter_type=ScarterraFighter,
    options_type=ScarterraOptions,
    creatures=CREATURES,
    gear={"weapons": WEAPONS, "armour": ARMOUR, "shield": SHIELDS, "spells": SPELLS},
    abilities=MERITS,
)

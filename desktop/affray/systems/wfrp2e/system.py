"""WFRP 2e: its saved types and bundled content."""

from affray.engine.game import GameSystem
from affray.systems.wfrp2e.sheet.gear import ARMOUR, WEAPONS
from affray.systems.wfrp2e.sheet.options import WfrpOptions
from affray.systems.wfrp2e.sheet.profile import CREATURES, WfrpProfile
from affray.systems.wfrp2e.sheet.spells import SPELLS
from affray.systems.wfrp2e.sheet.talents import TALENTS
from affray.systems.wfrp2e.state.fighter import WfrpFighter

SYSTEM = GameSystem(
    id="wfrp2e",
    title="WFRP 2e",
    package="affray.systems.wfrp2e",
    profile_type=WfrpProfile,
    fighter_type=WfrpFighter,
    options_type=WfrpOptions,
    creatures=CREATURES,
    abilities=TALENTS,
    gear={"weapons": WEAPONS, "armour": ARMOUR, "spells": SPELLS},
)

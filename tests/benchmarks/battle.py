"""The fights that the window's benchmarks open."""

import os
import sys

from affray.engine.script.format import Script
from affray.engine.script.player import play
from affray.systems import system_for
from tests.forecast.fights import WFRP_PARTY

if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
    os.environ["QT_QPA_PLATFORM"] = "offscreen"

_SLAYER = WFRP_PARTY[1]
_BLOW = {"actor": "Slayer", "action": "standard-attack", "target": "Orc", "dice": [37, 1, 1]}


def battle(fighters=13, lines=20):
    """The slayer is to act, and has the orc for a target."""
    others = [member for member in WFRP_PARTY if member is not _SLAYER]
    foes = [
        {"name": "Orc", "like": "Orc", "off_hand": None},
        {"name": "Goblin", "like": "Goblin", "count": fighters - 5},
    ]
    steps = [_BLOW, {"actor": "Orc", "action": "aim"}, {"actor": "Slayer", "action": "aim"}]
    script = Script.read({"system": "wfrp2e", "combatants": [_SLAYER, *others, *foes], "steps": steps})
    encounter = play(system_for("wfrp2e"), script).encounter
    blow = next(line for line in encounter.log if line.blow)
    encounter.log[:0] = [blow] * (lines - len(encounter.log))
    return encounter

"""How fighters behave in a forecast. They take the same actions as at the table."""

from types import MappingProxyType

from affray.engine.parts import Tactic
from affray.systems.wfrp2e.sheet.options import WfrpOptions
from affray.systems.wfrp2e.state.fighter import WfrpFighter
from affray.systems.wfrp2e.tactics.playing import take_turn

DESCRIPTION = (
    "Up to three fighters gang up on the most dangerous foe near them, and stay on it. Friends screen one "
    "who shoots or casts, so foes reach it one at a time. Each turn a fighter takes "
    "the legal actions that deal the most for the least taken: attacks, aim, feints, stances, spells and "
    "special actions. Everyone tests Fear. The best defence is always used, Fortune is spent on re-rolls "
    "and extra defences, and Fate to avoid death."
)
NOT_MODELLED = (
    "Retreating, taking cover, and fighting from the air: fliers come down, and the terrified and the "
    "controlled only lose their turns. Where no one is placed, everyone is a charge or a short shot away.",
    "New grapples, shoves, Strike to Stun, Disarm, Frenzy, Heal tests, and Fortune's extra half action.",
    "Ingredients, Dispel, summons, wards, and whatever a spell or trait leaves to the GM. An area catches "
    "three foes at most, and is never used where it would catch a friend.",
)
RISKS = {"critical": "Critical", "fate": "Needs Fate", "dead": "Dies"}


def risks(before: WfrpFighter, after: WfrpFighter) -> list[str]:
    befell = {
        "critical": after.criticals > before.criticals,
        "fate": after.fate < before.fate,
        "dead": after.status == "dead",
    }
    return [risk for risk, happened in befell.items() if happened]


class WfrpTactic(Tactic[WfrpFighter, WfrpOptions]):
    description, not_modelled, risk_labels = DESCRIPTION, NOT_MODELLED, RISKS
    stand_in = "Town guard"
    defeat_survived = (
        "Fate saves a life but not the fight: a beaten party lies at its foes' mercy, "
        "with less Fate for good."
    )
    reprieves = MappingProxyType({"fate": "Fate is needed"})
    take_turn = staticmethod(take_turn)
    risks = staticmethod(risks)


TACTIC = WfrpTactic()

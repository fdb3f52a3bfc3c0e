"""Scarterra, as the window shows it."""

from collections.abc import Sequence

from affray.engine.abilities.sentence import SpecialRule
from affray.engine.parts import Presentation
from affray.engine.present.printout import Printout
from affray.engine.present.views import Badge, Gauge, Sheet
from affray.engine.turn.actions import Intent, Setting
from affray.systems.scarterra.actions import costs
from affray.systems.scarterra.actions.listed import THE_NINE
from affray.systems.scarterra.attack.defence import FAMILY, Extras, defences_of
from affray.systems.scarterra.harm import aftermath
from affray.systems.scarterra.present import sheet, special_rules, suggestions
from affray.systems.scarterra.present.printout import printout
from affray.systems.scarterra.sheet.options import ScarterraOptions
from affray.systems.scarterra.sheet.profile import TRACKS
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import snapshot_of

_QUICK_FIELDS = (
    *(Setting(name, name.title(), 2) for name in ("strength", "dexterity", "stamina", "melee")),
    Setting("dodge", "Dodge", 0),
    Setting("natural_armour", "Armour dice", 0),
    Setting("track", "Health track", "expendable", {name: name for name in TRACKS}),
)
_ROLL_KEYS = {
    "3 Enter": "A pool's successes",
    "/ then faces": "A pool, die by die",
    "+ / −": "Make the roll harder or easier by 1",
    "B": "A botch",
    "!": "Spend Willpower on this pool",
    "P": "Change the target's defence. At its roll, D is a dodge and X none",
}
_GROUPS = {
    "Attack": (*(action.id for action in THE_NINE), "brawl", "extra-attack", "mount-attack", "special"),
    "Grapple": ("grapple", "bear-hug", "squeeze", "escape", "let-go"),
    "Bow": ("shoot", "throw", "aim", "reload", "load-in-haste"),
    "Magic": ("cast",),
    "Move and guard": ("stand", "walk", "move", "run", "split", "full-defence", "ignore-wounds"),
    "Gear": ("draw", "pick-up", "one-hand"),
}


class ScarterraPresentation(Presentation[ScarterraFighter, ScarterraOptions]):
    quick_fields = _QUICK_FIELDS
    roll_keys = _ROLL_KEYS
    action_groups = _GROUPS
    down_label = "down"
    damage_label = "levels"

    def suggested(self, fight: ScarterraFight, intent: Intent) -> Sequence[str]:
        return suggestions.suggested(fight, intent)

    def gauge(self, fighter: ScarterraFighter) -> Gauge:
        return sheet.gauge(fighter)

    def sheet(self, fight: ScarterraFight, fighter: ScarterraFighter) -> Sheet:
        return sheet.sheet(fight, fighter)

    def printout(self, fight: ScarterraFight, fighter: ScarterraFighter) -> Printout:
        return printout(fight, fighter)

    def badges(self, fighter: ScarterraFighter) -> Sequence[Badge]:
        return sheet.badges(fighter)

    def special_rules(self, fight: ScarterraFight, fighter: ScarterraFighter) -> Sequence[SpecialRule]:
        return special_rules.listed(fighter)

    def defences(self, fight: ScarterraFight, fighter: ScarterraFighter) -> Sequence[str]:
        cost = costs.defence_cost(fight, fighter)
        defences = defences_of(snapshot_of(fighter, fight.options), "weapon", cost, Extras())
        words = [FAMILY[kind] for kind, g in defences.items() if not g.refusals and not g.desperate]
        return list(dict.fromkeys(words))

    def budget(self, fight: ScarterraFight, fighter: ScarterraFighter) -> str:
        return costs.budget(fight, fighter)

    def aftermath(self, fighter: ScarterraFighter) -> Sequence[str]:
        return aftermath.sentences(fighter)

    def belongings(self, fighter: ScarterraFighter) -> Sequence[str]:
        profile = fighter.profile
        weapons = [weapon for weapon in profile.weapons if weapon.holdable]
        worn = {"shield": profile.shield, "armour": profile.armour}
        return [weapon.name for weapon in weapons] + [
            f"{gear.name.removesuffix(f' {kind}')} {kind}" for kind, gear in worn.items() if gear
        ]


PRESENTATION = ScarterraPresentation()

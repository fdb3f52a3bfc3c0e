"""Whom a spell or a special action is aimed at, and how far it reaches."""

from affray.engine.abilities.record import Ability
from affray.engine.state.line import Shape
from affray.engine.turn.actions import Intent, Refusal, Targets
from affray.systems.scarterra.attack import ground
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter

# The vocabulary's areas, in yards. On one line, a line and a cone cover the same ground.
AREAS = {
    "10-foot radius": Shape("circle", 3),
    "20-foot radius": Shape("circle", 7),
    "30-foot line": Shape("cone", 10),
    "60-foot line": Shape("cone", 20),
    "30-foot cone": Shape("cone", 10),
    "60-foot cone": Shape("cone", 20),
}
_HARMFUL = ("damage", "levels", "venom", "drain", "flee", "test", "cond")


def harmful(ability: Ability) -> bool:
    """Healing that only harms the undead is still meant for a friend."""
    return any(clause.verb in _HARMFUL and clause.on == "target" and not clause.only for clause in ability.do)


def targets_of(ability: Ability, *, hostile: bool = False) -> Targets:
    if ability.reach in ("self", "allies"):
        return Targets("anyone", area=True) if ability.reach == "allies" else Targets()
    hostile = hostile or ability.reach == "melee" or harmful(ability)
    area = ability.reach == "area"
    return Targets(
        "opponent" if hostile else "anyone", area=area, shape=AREAS.get(ability.area) if area else None
    )


def reached(fight: ScarterraFight, intent: Intent, takes: Targets) -> list[ScarterraFighter]:
    """In roster order. With no one chosen, what is meant for a friend falls on its user."""
    if takes.kind is None or (takes.kind == "anyone" and intent.target is None):
        return [fight.fighters[intent.actor]]
    chosen = intent.targets if takes.area else intent.targets[:1]
    return [fighter for fighter in fight.fighters.values() if fighter.id in chosen]


def missing(
    ability: Ability, intent: Intent, takes: Targets, targets: list[ScarterraFighter]
) -> list[Refusal]:
    if not targets or (takes.kind == "opponent" and intent.target == intent.actor):
        return [Refusal(f"{ability.name} needs a target", final=True)]
    gone = [target for target in targets if target.status != "fighting"]
    return [Refusal(f"{target} is not in the fight ({target.status})", final=True) for target in gone]


def reach_of(ability: Ability) -> int | None:
    """In yards. None reaches as far as the eye."""
    if ability.reach == "area" and (shape := AREAS.get(ability.area)) and shape.kind == "cone":
        return shape.yards
    return ground.ADJACENT if ability.reach in ("touch", "melee") else ability.yards or None


def out_of_reach(ability: Ability, yards: int, reach: int) -> Refusal:
    return Refusal(f"The target is {yards} yards off, and {ability.name} reaches {reach}")

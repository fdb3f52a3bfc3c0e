"""The conditions and stances, as effects. What they do to numbers is in `conditions.json`, by their words."""

from affray.engine.state.effects import Effect, Ends
from affray.engine.state.fighter import Fighter

# These leave a fighter nothing to do, and no parry or dodge.
IDLE = frozenset({"helpless", "stunned", "dazed", "surprised", "frightened", "feeding"})
ROUNDS_AN_HOUR = 360
ROUNDS_A_DAY = 24 * ROUNDS_AN_HOUR


def _condition(
    id: str, name: str, text: str, *also: str, ends: Ends = "removed", helpful: bool = False
) -> Effect:
    return Effect(name, (id, *also), ends=ends, helpful=helpful, text=text)


PRONE = _condition("prone", "Prone", "−10 to attack, −20 to dodge, +10 WS against.")
STUNNED = _condition("stunned", "Stunned", "No actions or defences, and +20 WS against.")
HELPLESS = _condition("helpless", "Helpless", "No actions. Every attack hits, with one more damage die.")
UNCONSCIOUS = _condition("unconscious", "Unconscious", "Helpless.", "helpless")
DAZED = _condition("dazed", "Dazed", "No actions or defences.")
SURPRISED = _condition("surprised", "Surprised", "Loses the round, and is unaware.", "unaware", ends="round")
UNAWARE = _condition("unaware", "Unaware", "No parry or dodge, and +30 against.")
BLEEDING = _condition("bleeding", "Bleeding", "Dies on 01-20 at the start of each turn.", ends="treated")
SUDDEN_DEATH = _condition(
    "sudden death", "Sudden death", "A further critical kills, or does nothing.", ends="treated"
)
BURNING = _condition("burning", "Burning", "Loses 1d10 Wounds at the start of each turn.")
SNARED = _condition("snared", "Snared", "Can only try to get free, and +20 against.")
GRAPPLED = _condition("grappled", "Grappled", "Can only try to break free. No parry or dodge.")
GRAPPLING = _condition("grappling", "Grappling", "Holds a foe. No parry or dodge.")
FRIGHTENED = _condition("frightened", "Frightened", "Can do nothing until a WP test passes.")
TERRIFIED = _condition("terrified", "Terrified", "Must run until a WP test passes.")
UNSETTLED = _condition("unsettled", "Unsettled", "−10 WS and BS until a WP test passes.")
FRENZIED = _condition("frenzied", "Frenzied", "+10 S and WP, −10 WS and Int. Can only attack.")
STAGGERED = _condition("staggered", "Staggered", "The next turn is one half action.")
LAME = _condition("lame", "Lame", "Movement 1, no dodge, −20 to Ag tests on foot.")
IN_MUD = _condition("in mud", "In mud", "Or heavy rain: −10 to attack and dodge.")
IN_SNOW = _condition("in deep snow", "In deep snow", "−30 to attack and dodge.")
IN_SUNLIGHT = _condition("in sunlight", "In sunlight", "A vampire's characteristics are halved.")
FEEDING = _condition("feeding", "Feeding", "Does nothing until a WP test passes, or it is attacked in melee.")
RECKLESS = _condition("reckless", "Reckless", "Will not parry or dodge.")
VANISHED = _condition(
    "vanished", "Vanished", "Cannot be attacked, except in a round in which it attacks.", helpful=True
)
HAUNTED = _condition("haunted", "Haunted", "After the fight, a WP test or an Insanity Point.", ends="never")
GROUNDED = _condition("grounded", "Grounded", "Cannot take off.")

ASLEEP = _condition("asleep", "Asleep", "Helpless. Losing a Wound wakes it.", "helpless")
SILENCED = _condition("silenced", "Silenced", "Cannot speak, and so cannot cast.")
SLOWED = _condition("slowed", "Slowed", "One half action a turn.")
CONTROLLED = _condition("controlled", "Controlled", "Whoever has the hold on it chooses its actions.")
DAZZLED = _condition("dazzled", "Dazzled", "−10 WS, BS and Ag.")
BLINDED = _condition("blinded", "Blinded", "WS, Ag and Movement are halved, and BS is 0.")
INVISIBLE = _condition(
    "invisible",
    "Invisible",
    "+20 in melee. It cannot be shot at. A foe who finds it strikes at −30.",
    helpful=True,
)
WARDED = _condition("warded", "Warded", "A foe must pass a WP test to attack it.", helpful=True)
BEWILDERED = _condition("bewildered", "Bewildered", "Acts at random.")
ROOTED = _condition("rooted", "Rooted", "Cannot move.")
SHIMMERING = _condition(
    "shimmering", "Shimmering", "Shots that are not magical do only their die.", helpful=True
)
FURIOUS = _condition("furious", "Furious", "Can only attack, as in a frenzy.")
FORSAKEN = _condition("forsaken", "Forsaken", "The gods grant it no spell.")

AIMING = _condition("aiming", "Aiming", "A bonus to a standard attack.", ends="next action", helpful=True)
FEINTING = _condition(
    "feinting", "Feinting", "A standard attack meets no defence.", ends="next action", helpful=True
)
CHANNELLED = _condition(
    "channelled", "Channelled", "Adds Magic to a casting roll.", ends="next action", helpful=True
)
PARRYING = _condition("parrying stance", "Parrying stance", "May parry.", ends="next turn", helpful=True)
STANCE_USED = _condition(
    "stance used", "Stance used", "The parrying stance has had its one parry.", ends="next turn"
)
DEFENSIVE = _condition(
    "defensive stance", "Defensive stance", "−20 WS against.", ends="next turn", helpful=True
)
GUARDED = _condition("guarded", "Guarded", "+10 to parry and dodge.", ends="next turn", helpful=True)
ALL_OUT = _condition("all out", "All out", "No parry or dodge.", ends="next turn")
RUNNING = _condition("running", "Running", "−20 BS and +20 WS against.", ends="next turn")
DELAYING = _condition("delaying", "Delaying", "Has a half action in hand.", ends="next turn", helpful=True)
WORKING_UP = _condition("working up", "Working up", "Frenzied from the next round.", helpful=True)
FLEEING = _condition("fleeing", "Fleeing", "+1 Movement.", helpful=True)

CONDITIONS = {
    effect.conditions[0]: effect
    for effect in (
        *(PRONE, STUNNED, HELPLESS, UNCONSCIOUS, DAZED, SURPRISED, UNAWARE, BLEEDING, SUDDEN_DEATH),
        *(BURNING, SNARED, GRAPPLED, FRIGHTENED, TERRIFIED, UNSETTLED, FRENZIED, LAME, IN_MUD, IN_SNOW),
        *(IN_SUNLIGHT, FEEDING, RECKLESS, VANISHED, HAUNTED, GROUNDED),
        *(ASLEEP, SILENCED, SLOWED, CONTROLLED, DAZZLED, BLINDED, INVISIBLE, WARDED, BEWILDERED),
        *(ROOTED, SHIMMERING, FURIOUS, FORSAKEN),
    )
}


def idle(fighter: Fighter) -> str:
    for effect in fighter.effects:
        if not IDLE.isdisjoint(effect.conditions):
            return effect.conditions[0]
    return ""


def still_fights(fighter: Fighter) -> bool:
    for effect in fighter.effects:  # noqa: SIM110 (the forecast asks this several times a turn)
        if "helpless" in effect.conditions:
            return False
    return True

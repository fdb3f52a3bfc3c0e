"""Moving, and the free attacks on whoever leaves a melee."""

from affray.engine.dice.questions import D10
from affray.engine.dice.table import Table
from affray.engine.state import line
from affray.engine.state.scene import ALTITUDE_LABELS, ALTITUDES, Altitude
from affray.engine.turn.actions import Intent, Preview, Refusal, Setting
from affray.systems.wfrp2e.actions.costs import FULL, HALF, WfrpAction, action, hindrances, refuse, target_of
from affray.systems.wfrp2e.actions.reach import CLIMBS, PACES, altitudes, carrier, reach
from affray.systems.wfrp2e.attack.apply import strike
from affray.systems.wfrp2e.attack.engagement import in_melee
from affray.systems.wfrp2e.attack.ground import yards_to
from affray.systems.wfrp2e.attack.modifiers import Manner
from affray.systems.wfrp2e.attack.plan import plan_attack
from affray.systems.wfrp2e.state.conditions import FLEEING, RUNNING, idle
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of

FREE_BLOW = Manner(melee_only=True)
_LOWEST = {"ground", "hovering"}

YARDS = Setting("yards", "Yards (0: any that is legal)", 0, high=9999)
ROUGH = Setting("rough", "Difficult ground", help="Halves the distance, and forbids running.")
_AWAY = Setting("away", "Away", help="From the target, or else from the nearest foe.")
_STAY = Setting("stay", "Stays in the melee", help="Shifts about without drawing free attacks.")
_FLEE = Setting("flee", "Running from danger", True, help="Flee! adds 1 to Movement for 1d10 rounds.")


def altitude_after(fight: WfrpFight, mover: WfrpFighter, pace: str, intent: Intent) -> Altitude:
    """The level that was chosen. Otherwise a charge comes to its target's, and a move keeps its own."""
    if "altitude" in intent.settings:
        return next(level for level in ALTITUDES if level == intent.settings["altitude"])
    target = target_of(fight, intent)
    if pace != "charge" or line.level(mover) == line.level(target):
        return mover.altitude
    return "hovering" if line.level(target) == "ground" else target.altitude


def altitude_setting(fight: WfrpFight, mover: WfrpFighter, pace: str, intent: Intent) -> list[Setting]:
    levels = altitudes(fight, mover)
    if len(levels) < 2:
        return []
    usual = altitude_after(fight, mover, pace, intent._replace(settings={}))
    choices: dict[str, str] = {
        level: ALTITUDE_LABELS[level] for level in ALTITUDES if level in (*levels, usual)
    }
    return [Setting("altitude", "Ends", usual, choices, "B", prominent=pace != "charge")]


def reach_of(fight: WfrpFight, mover: WfrpFighter, pace: str, intent: Intent) -> int:
    takes_off = altitude_after(fight, mover, pace, intent) != "ground"
    yards = reach(fight, mover, pace, rough=bool(intent.settings.get("rough")), takes_off=takes_off)
    return yards + PACES[pace] if pace == "run" and _starts_fleeing(fight, mover, intent) else yards


def _starts_fleeing(fight: WfrpFight, mover: WfrpFighter, intent: Intent) -> bool:
    able = mover.mount is None and snapshot_of(mover, fight.options).has("flee") and not mover.has("fleeing")
    return able and bool(intent.settings.get("flee", mover.at is None or _goes_away(mover, intent)))


def _goes_away(mover: WfrpFighter, intent: Intent) -> bool:
    """Unless the GM says: the terrified do, and whoever is already at grips with its target."""
    usual = mover.has("terrified") or intent.target in mover.engaged or bool(intent.settings.get("flee"))
    return intent.action in ("disengage", "retreat") or bool(intent.settings.get("away", usual))


def _destination(fight: WfrpFight, mover: WfrpFighter, pace: str, intent: Intent) -> int | None:
    if mover.at is None or intent.settings.get("stay"):
        return mover.at
    yards = intent.number("yards") or reach_of(fight, mover, pace, intent)
    target = None if intent.target is None else fight.fighters[intent.target]
    if not _goes_away(mover, intent):
        return line.towards(mover, target, yards)
    flees = pace == "disengage" or mover.has("terrified")
    return line.away(fight, mover, None if flees else target, yards)


def pace_refusals(fight: WfrpFight, mover: WfrpFighter, pace: str, intent: Intent) -> list[Refusal]:
    legs, most = carrier(fight, mover), reach_of(fight, mover, pace, intent)
    own, level = snapshot_of(legs, fight.options), altitude_after(fight, mover, pace, intent)
    yards = (yards_to(fight, intent) or 0) if pace == "charge" else intent.number("yards")
    walks = mover.altitude == level == "ground"
    rough = walks and (intent.settings.get("rough") or fight.difficult_ground)
    halted = legs is not mover and (idle(legs) or legs.has("grappled") or legs.has("snared"))
    against = [] if walks else _flight_refusals(fight, mover, pace, level)
    return against + refuse(
        (
            yards > most and not legs.profile.on_paper and not against,
            f"Too far: {mover} can {pace} {most} yards at most, by Movement, and this is {yards}",
        ),
        (pace in ("run", "charge") and mover.has("prone"), f"{mover} is prone, and must stand first"),
        (pace == "run" and rough, "No one can run on difficult ground"),
        (pace == "run" and own.has("shambling"), f"{legs} shambles, and cannot run"),
        (
            pace != "charge" and (mover.has("frenzied") or mover.has("furious")) and in_melee(fight, mover),
            "No one in a frenzy can withdraw",
        ),
        (mover.rider is not None, f"{mover} goes where its rider takes it: the rider's action moves both"),
        (halted, f"{legs} cannot move"),
        (legs.has("rooted"), f"{legs} is rooted to the spot"),
    )


def _flight_refusals(fight: WfrpFight, mover: WfrpFighter, pace: str, level: Altitude) -> list[Refusal]:
    wings = carrier(fight, mover)
    if level not in altitudes(fight, mover):
        return [Refusal(f"Out of reach: {wings} cannot end its {pace} {ALTITUDE_LABELS[level]}")]
    climb, most = abs(ALTITUDES.index(level) - ALTITUDES.index(mover.altitude)), CLIMBS[pace]
    return refuse(
        (climb > most, f"A {pace} climbs or dives {'one level' if most == 1 else 'two levels'} at most"),
        (mover.altitude == "ground" and wings.has("grounded"), f"{wings} cannot take off"),
    )


def free_attackers(fight: WfrpFight, mover: WfrpFighter) -> list[tuple[WfrpFighter, WfrpFighter]]:
    """Each foe who would strike, and whom: the rider, unless it is engaged only with the mount."""
    struck = {foe.id: each for each in reversed(fight.pair(mover)) for foe in fight.engaged_with(each)}
    return [
        (foe, victim)
        for key, victim in struck.items()
        if (foe := fight.fighters[key]).side != victim.side or foe.target == victim.id
        if snapshot_of(foe, fight.options).attacks and not hindrances(fight, foe, "free-attack", 0)
        if not victim.has("vanished")
    ]


def break_away(table: Table, fight: WfrpFight, mover: WfrpFighter) -> bool:
    """Each foe in the melee strikes once. False if that stops the mover."""
    pair, upright = fight.pair(mover), not mover.has("prone")
    for foe, victim in free_attackers(fight, mover):
        if victim.status == "fighting":
            ready = snapshot_of(foe, fight.options).hands.ready
            weapon = next(each for each in ready if not each.ranged and not each.closed)
            table.note("{} leaves the melee: a free attack for {}", victim, foe)
            foe.hidden = False
            riding = {"mounted": True} if foe.habits.get("mounted") else {}
            intent = Intent(foe.id, "free-attack", victim.id, weapon.id, settings=riding)
            strike(table, fight, foe, victim, plan_attack(fight, foe, victim, FREE_BLOW, intent, turns=False))
    if any(each.status != "fighting" or idle(each) or (upright and each.has("prone")) for each in pair):
        return False
    fight.leave_melee(mover)
    return True


def _pace(id: str, pace: str, label: str, key: str, halves: int, rule: str) -> WfrpAction:
    def go(table: Table, fight: WfrpFight, mover: WfrpFighter, intent: Intent) -> None:
        words = _how_far(fight, mover, pace, intent)
        at, level = _destination(fight, mover, pace, intent), altitude_after(fight, mover, pace, intent)
        if pace == "disengage":
            fight.leave_melee(mover)
        elif not _stays(mover, intent, level) and not break_away(table, fight, mover):
            return
        if pace == "run":
            if _starts_fleeing(fight, mover, intent):
                mover.gain(FLEEING.lasting(table.ask(mover, D10("Flee!", why=" rounds", id="flee"))))
            for runner in fight.pair(mover):
                runner.gain(RUNNING)
        line.move_to(fight, mover, at)
        line.set_altitude(fight, mover, level)
        table.note("{} {}s {}", mover, pace, words)

    def rules(fight: WfrpFight, mover: WfrpFighter, intent: Intent) -> list[Refusal]:
        if id == "retreat" and mover.at is None:
            return [Refusal("No one is placed, so this is a plain move", final=True)]
        return pace_refusals(fight, mover, pace, intent)

    def settings(fight: WfrpFight, intent: Intent) -> list[Setting]:
        mover, bare = fight.fighters[intent.actor], intent._replace(settings={})
        found = [YARDS, ROUGH, *altitude_setting(fight, mover, pace, intent)]
        if mover.at is not None and id in ("move", "run"):
            found.append(_AWAY._replace(default=_goes_away(mover, bare)))
        if id == "move" and any(each.engaged for each in fight.pair(mover)):
            found.append(_STAY._replace(prominent=mover.altitude != "ground"))
        if pace == "run" and snapshot_of(mover, fight.options).has("flee"):
            found.append(_FLEE._replace(default=mover.at is None or _goes_away(mover, intent)))
        return found

    def preview(fight: WfrpFight, intent: Intent) -> Preview:
        mover = fight.fighters[intent.actor]
        safe = pace == "disengage" or _stays(mover, intent, altitude_after(fight, mover, pace, intent))
        blows = 0 if safe else len(free_attackers(fight, mover))
        drawn = {0: "", 1: ", 1 free attack"}.get(blows, f", {blows} free attacks")
        return Preview(_how_far(fight, mover, pace, intent) + drawn)

    return action(
        id,
        label,
        key=key,
        halves=halves,
        rule=rule,
        then=go,
        rules=rules,
        settings=settings,
        preview=preview,
        heads_for_target=id in ("move", "run"),
    )


def _stays(mover: WfrpFighter, intent: Intent, level: Altitude) -> bool:
    """No one stays in a melee while climbing out of it."""
    return bool(intent.settings.get("stay")) and (
        level == mover.altitude or {level, mover.altitude} == _LOWEST
    )


def _how_far(fight: WfrpFight, mover: WfrpFighter, pace: str, intent: Intent) -> str:
    at, level = _destination(fight, mover, pace, intent), altitude_after(fight, mover, pace, intent)
    if at is not None and mover.at is not None:
        words = "on the spot" if at == mover.at else f"{abs(at - mover.at)} yards, to {at}"
    elif intent.number("yards"):
        words = f"{intent.number('yards')} yards"
    elif carrier(fight, mover).profile.on_paper:
        words = f"up to {PACES[pace]} × M yards"
    else:
        words = f"up to {reach_of(fight, mover, pace, intent)} yards"
    return words if level == mover.altitude else f"{words}, and is {ALTITUDE_LABELS[level]}"


MOVE = _pace(
    "move", "move", "Move", "M", HALF, "Twice Movement in yards. Leaving a melee draws free attacks."
)
RETREAT = _pace("retreat", "move", "Move away", "Shift+D", HALF, "A move away from the nearest foe.")
DISENGAGE = _pace(
    "disengage", "disengage", "Disengage", "Shift+G", FULL, "Leaves a melee with no free attacks."
)
RUN = _pace(
    "run", "run", "Run", "Shift+M", FULL, "Six times Movement. −20 BS and +20 WS against until next turn."
)

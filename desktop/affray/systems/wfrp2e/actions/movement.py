"""Moving, and the free attacks on whoever leaves a melee."""

from affray.engine.dice.questions import D10
from affray.engine.dice.table import Table
from affray.engine.turn.actions import Intent, Preview, Refusal, Setting
from affray.systems.wfrp2e.actions.costs import FULL, HALF, WfrpAction, action, hindrances, refuse
from affray.systems.wfrp2e.attack.apply import strike
from affray.systems.wfrp2e.attack.engagement import in_melee
from affray.systems.wfrp2e.attack.modifiers import Manner
from affray.systems.wfrp2e.attack.plan import plan_attack
from affray.systems.wfrp2e.state.conditions import FLEEING, RUNNING, idle
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of

# Yards for each point of Movement.
PACES = {"move": 2, "disengage": 2, "charge": 4, "run": 6}
FREE_BLOW = Manner(melee_only=True)

YARDS = Setting("yards", "Yards (0: any that is legal)", 0, high=9999)
ROUGH = Setting("rough", "Difficult ground", help="Halves the distance, and forbids running.")
_STAY = Setting("stay", "Stays in the melee", help="Shifts about without drawing free attacks.")
_FLEE = Setting("flee", "Running from danger", True, help="Flee! adds 1 to Movement for 1d10 rounds.")


def reach(fight: WfrpFight, mover: WfrpFighter, pace: str, *, rough: bool = False) -> int:
    yards = PACES[pace] * snapshot_of(mover, fight.options).movement
    return (yards + 1) // 2 if rough else yards


def reach_of(fight: WfrpFight, mover: WfrpFighter, pace: str, intent: Intent) -> int:
    flees = pace == "run" and _starts_fleeing(fight, mover, intent)
    return reach(fight, mover, pace, rough=bool(intent.settings.get("rough"))) + PACES[pace] * flees


def _starts_fleeing(fight: WfrpFight, mover: WfrpFighter, intent: Intent) -> bool:
    able = snapshot_of(mover, fight.options).has("flee") and not mover.has("fleeing")
    return able and bool(intent.settings.get("flee", _FLEE.default))


def pace_refusals(fight: WfrpFight, mover: WfrpFighter, pace: str, intent: Intent) -> list[Refusal]:
    most = reach_of(fight, mover, pace, intent)
    too_far = intent.number("yards") > most and not mover.profile.on_paper
    return refuse(
        (too_far, f"Too far: {mover} can {pace} {most} yards at most, by Movement"),
        (pace in ("run", "charge") and mover.has("prone"), f"{mover} is prone, and must stand first"),
        (pace == "run" and intent.settings.get("rough"), "No one can run on difficult ground"),
        (
            pace == "run" and snapshot_of(mover, fight.options).has("shambling"),
            f"{mover} shambles, and cannot run",
        ),
        (
            pace != "charge" and mover.has("frenzied") and in_melee(fight, mover),
            "No one in a frenzy can withdraw",
        ),
    )


def free_attackers(fight: WfrpFight, mover: WfrpFighter) -> list[WfrpFighter]:
    return [
        foe
        for foe in fight.engaged_with(mover)
        if foe.side != mover.side or foe.target == mover.id
        if snapshot_of(foe, fight.options).attacks and not hindrances(fight, foe, "free-attack", 0)
    ]


def break_away(table: Table, fight: WfrpFight, mover: WfrpFighter) -> bool:
    """Each foe in the melee strikes once. False if that stops the mover."""
    upright = not mover.has("prone")
    for foe in free_attackers(fight, mover):
        if mover.status == "fighting":
            way = next(
                way
                for way in snapshot_of(foe, fight.options).hands.ready
                if not way.ranged and not way.closed
            )
            table.note("{} leaves the melee: a free attack for {}", mover, foe)
            foe.hidden = False
            riding = {"mounted": True} if foe.habits.get("mounted") else {}
            intent = Intent(foe.id, "free-attack", mover.id, way.id, settings=riding)
            strike(table, fight, foe, mover, plan_attack(fight, foe, mover, FREE_BLOW, intent, turns=False))
    if mover.status != "fighting" or idle(mover) or (upright and mover.has("prone")):
        return False
    fight.leave_melee(mover)
    return True


def _pace(pace: str, label: str, key: str, halves: int, rule: str) -> WfrpAction:
    def deed(table: Table, fight: WfrpFight, mover: WfrpFighter, intent: Intent) -> None:
        yards = intent.number("yards")
        far = f"{yards} yards" if yards else _up_to(fight, mover, pace, intent)
        if pace == "disengage":
            fight.leave_melee(mover)
        elif not intent.settings.get("stay") and not break_away(table, fight, mover):
            return
        if pace == "run":
            if _starts_fleeing(fight, mover, intent):
                mover.gain(FLEEING.lasting(table.ask(mover, D10("Flee!", why=" rounds"))))
            mover.gain(RUNNING)
        table.note("{} {}s {}", mover, pace, far)

    def settings(fight: WfrpFight, intent: Intent) -> list[Setting]:
        mover = fight.fighters[intent.actor]
        flees = pace == "run" and snapshot_of(mover, fight.options).has("flee")
        return [YARDS, ROUGH, *[_STAY] * (pace == "move" and bool(mover.engaged)), *[_FLEE] * flees]

    def preview(fight: WfrpFight, intent: Intent) -> Preview:
        mover = fight.fighters[intent.actor]
        safe = pace == "disengage" or intent.settings.get("stay")
        blows = 0 if safe else len(free_attackers(fight, mover))
        drawn = f", {blows} free attack{'s' * (blows > 1)}" if blows else ""
        return Preview(_up_to(fight, mover, pace, intent) + drawn)

    return action(
        pace,
        label,
        key,
        halves,
        rule,
        deed,
        lambda fight, mover, intent: pace_refusals(fight, mover, pace, intent),
        settings=settings,
        preview=preview,
    )


def _up_to(fight: WfrpFight, mover: WfrpFighter, pace: str, intent: Intent) -> str:
    if mover.profile.on_paper:
        return f"up to {PACES[pace]} × M yards"
    return f"up to {reach_of(fight, mover, pace, intent)} yards"


def _stand(table: Table, fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> None:
    table.note("{} {}", actor, "stands up" if actor.has("prone") else "mounts")
    actor.lose("prone")


MOVE = _pace("move", "Move", "M", HALF, "Twice Movement in yards. Leaving a melee draws free attacks.")
DISENGAGE = _pace("disengage", "Disengage", "Shift+G", FULL, "Leaves a melee with no free attacks.")
RUN = _pace("run", "Run", "Shift+M", FULL, "Six times Movement. −20 BS and +20 WS against until next turn.")
STAND = action("stand", "Stand or mount", "U", HALF, "Ends being prone, or gets onto a mount.", _stand)

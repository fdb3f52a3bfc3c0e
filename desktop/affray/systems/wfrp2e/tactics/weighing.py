"""The best use of what is left of a turn: the most dealt for the least taken."""

from functools import cached_property
from itertools import combinations

from affray.engine.state import line
from affray.engine.state.effects import Effect
from affray.engine.turn.actions import Intent
from affray.systems.wfrp2e.actions.attacks import ATTACK_RULES, STANDARD
from affray.systems.wfrp2e.actions.costs import HALF
from affray.systems.wfrp2e.actions.legal import legal_actions
from affray.systems.wfrp2e.actions.movement import MOVE, RUN
from affray.systems.wfrp2e.actions.reach import paces
from affray.systems.wfrp2e.actions.ready import READY, stowed
from affray.systems.wfrp2e.state.fighter import WfrpFight
from affray.systems.wfrp2e.state.snapshot import snapshot_of
from affray.systems.wfrp2e.tactics.blows import in_a_turn, taken
from affray.systems.wfrp2e.tactics.courses import Act, Course, courses
from affray.systems.wfrp2e.tactics.gifts import MIDDLING
from affray.systems.wfrp2e.tactics.situation import FOE, ME, Situation, model_of

_FACING = Intent(ME, "", FOE)
# One who can do harm from where it stands closes only for this many times as much.
_TO_CLOSE = 2
# A Wound taken is worth this many dealt at most. Guarding against a feeble foe keeps friends waiting.
_DEAREST = 1.5


class Weighing:
    """What a fighter can do in one situation. How crowded its melee is settles which is best."""

    def __init__(self, situation: Situation) -> None:
        self._situation, self._model = situation, model_of(situation)
        self._courses = courses(self._model, situation)
        self._risks: dict[tuple[Effect | None, int], float] = {}

    def best_turn(self, pressed: int, allies: int) -> tuple[Act, ...]:
        """With `pressed` attacking it, and `allies` of its side, itself among them, on the foe.

        After drawing a weapon, a move or a free action, the fighter chooses again.
        """
        model, situation = self._model, self._situation
        found = [course.at_odds(allies // max(1, pressed)) for course in self._courses]
        if going_on := _long_spell(model, found):
            return going_on
        if free := [course for course in found if not course.halves]:
            return max(free, key=lambda course: course.gain).acts
        casts = any(turn.gain > 0 and turn.acts[-1].action.id not in ATTACK_RULES for turn in found)
        if not casts and self._draw:
            return (self._draw,)
        turns = [*found, *(_pairs(found) if situation.halves > HALF else ())]
        if not situation.engaged:
            afar = max((turn.gain for turn in turns if not turn.closes), default=0.0)
            turns = [turn for turn in turns if not turn.closes or turn.gain >= _TO_CLOSE * afar]
            turns = [turn for turn in turns if turn.gain > 0 or turn.closes]
        return self._ranked_first(turns, pressed, allies).acts if turns else _approach(model, situation)

    @cached_property
    def _draw(self) -> Act | None:
        return _weapon_to_draw(self._model, self._situation)

    def _ranked_first(self, turns: list[Course], pressed: int, allies: int) -> Course:
        """A duel is won by the best ratio of Wounds dealt to Wounds taken, so that prices a Wound taken.

        One whom no one is attacking cares only for what it deals. One whose friends are at work on its
        attacker does more for them by lasting.
        """
        stances = {turn.stance for turn in turns} if pressed and len(turns) > 1 else ()
        risks = {stance: self._risk(stance, pressed) for stance in stances}
        if not risks or not all(risks.values()):
            return max(turns, key=lambda turn: turn.gain)
        price = max(turn.gain / risks[turn.stance] for turn in turns) or 1.0
        price = min(_DEAREST, price * max(1, allies / pressed))
        return max(turns, key=lambda turn: (round(turn.gain - price * risks[turn.stance], 9), turn.gain))

    def _risk(self, stance: Effect | None, pressed: int) -> float:
        if (stance, pressed) not in self._risks:
            me, foe = self._model.fighters[ME], self._model.fighters[FOE]
            self._risks[stance, pressed] = taken(self._model, me, foe, stance, pressed)
        return self._risks[stance, pressed]


def _long_spell(model: WfrpFight, found: list[Course]) -> tuple[Act, ...]:
    casting = model.fighters[ME].casting
    begun = (each.acts for each in found if casting and each.acts[0].spell == casting[0])
    return next(begun, ())


def _pairs(found: list[Course]) -> list[Course]:
    """Two half actions: of the best attack, the best spell, the best special action and the stance."""
    best: dict[str, Course] = {}
    for course in sorted(found, key=lambda course: course.gain):
        if course.halves == HALF:
            id = course.acts[0].action.id
            best["attack" if id in ATTACK_RULES else id] = course
    # A spell may help the attack that follows it, and a stance comes last.
    ordered = sorted(best.values(), key=lambda each: (not each.gain, each.acts[0].action.id in ATTACK_RULES))
    return [
        Course(
            one.acts + other.acts,
            one.halves + other.halves,
            one.gain + other.gain,
            other.stance or one.stance,
            one.closes or other.closes,
        )
        for one, other in combinations(ordered, 2)
    ]


def _weapon_to_draw(model: WfrpFight, situation: Situation) -> Act | None:
    me = model.fighters[ME]
    main, spare = snapshot_of(me, model.options).hands.main, stowed(me)
    usable = main is not None and not main.closed and main.index not in situation.useless
    if usable and main and main.ranged and (not situation.engaged or main.weapon.fires_in_melee):
        return None
    armed = usable and main is not None and not main.ranged
    yards = line.distance(model, me, model.fighters[FOE]) or 0
    far = yards > 2 * paces(model, me).get("run", yards) and not situation.engaged
    gear = me.profile.stats.gear
    wanted = [n for n in spare if gear[n].shape != "shield" and (far if gear[n].ranged else not armed)]
    if not wanted or not any(legal_actions(model, _FACING, [READY.id])):
        return None
    best, most = None, in_a_turn(model, me, model.fighters[FOE])
    for index in wanted:
        trial = model.copy()
        READY.perform(MIDDLING, trial, Intent(ME, READY.id, weapon=str(index)))
        trial.fighters[ME].halves = HALF
        if gear[index].ranged:
            if any(legal_actions(trial, _FACING._replace(weapon=str(index)), [STANDARD.id])):
                return Act(READY, weapon=str(index))
        elif not snapshot_of(trial.fighters[ME], trial.options).hands.by_id[str(index)].closed:
            worth = in_a_turn(trial, trial.fighters[ME], trial.fighters[FOE])
            if worth > most:
                best, most = Act(READY, weapon=str(index)), worth
    return best


def _approach(model: WfrpFight, situation: Situation) -> tuple[Act, ...]:
    """A run leaves its runner open, so it is only for ground that two moves and a charge would not cover."""
    me = model.fighters[ME]
    yards, far = line.distance(model, me, model.fighters[FOE]) or 0, paces(model, me)
    if situation.engaged or situation.attacked or (yards <= line.ADJACENT and me.cover != "full"):
        return ()
    hurry = yards > 2 * far["move"] + far["charge"]
    legal = next(legal_actions(model, _FACING, [RUN.id, MOVE.id] if hurry else [MOVE.id]), None)
    return () if legal is None else (Act(RUN if legal.action == RUN.id else MOVE, "foe"),)

"""The keys that change what is lined up: target, action, weapon and modifier."""

from affray.engine.errors import Illegal
from affray.engine.session.session import Session
from affray.engine.turn import acting, roster
from affray.engine.turn.actions import Intent
from affray.ui.play.declaration import Declaration
from affray.ui.play.modes import neighbour

# A foe that is stepped through takes this many actions at most, short of attacking, before its turn ends.
_MOST_STEPPED = 2


class Choosing:
    def __init__(self, session: Session, declaration: Declaration) -> None:
        self._session, self._declaration = session, declaration

    def highlighted(self) -> Intent:
        intent = self._declaration.highlighted()
        if intent is None:
            started = self._session.fight.round
            raise Illegal("No one is acting: press Space" if started else "Press I to roll initiative first")
        return intent

    def opponents(self) -> list[int]:
        """Everyone, while no one is acting."""
        fight, actor = self._session.fight, self._declaration.actor
        return [other.id for other in fight.opponents(actor)] if actor else list(fight.order)

    def turn_target(self, key: str) -> None:
        declaration, among = self._declaration, self.opponents()
        if among:
            now = declaration.target if declaration.actor else next(iter(declaration.affected), None)
            declaration.aim_at(neighbour(among, now, key))

    def move_blow(self, target: int) -> None:
        """The same dice, at someone else."""
        self._session.amend(self._last_attack()._replace(target=target))

    def turn_blow(self, key: str) -> None:
        intent, fight = self._last_attack(), self._session.fight
        foes = {other.id for other in fight.opponents(fight.fighters[intent.actor])} | {intent.target}
        self.move_blow(neighbour([id for id in fight.order if id in foes], intent.target, key))

    def _last_attack(self) -> Intent:
        step = self._session.step or self._session.last
        if step is None or step.intent is None or step.intent.target is None:
            raise Illegal("Only the attack just made can be moved to another target")
        return step.intent

    def turn_action(self, by: int) -> None:
        ids = list(dict.fromkeys([*self._declaration.suggested(), *self._session.system.rules.actions]))
        self._declaration.highlight(ids[(ids.index(self.highlighted().action) + by) % len(ids)])

    def turn_weapon(self) -> None:
        intent = self.highlighted()
        held = list(self._session.system.rules.weapons(self._session.fight.fighters[intent.actor]))
        if held:
            now = held.index(intent.weapon) if intent.weapon in held else 0
            self._declaration.change(weapon=held[(now + 1) % len(held)])

    def step_modifier(self, sign: int) -> None:
        intent = self.highlighted()
        for setting in self._declaration.settings(intent):
            if setting.step:
                value = int(intent.settings.get(setting.id, setting.default)) + sign * setting.step
                self._declaration.set(setting.id, max(setting.low, min(setting.high, value)))

    def toggle_engaged(self) -> None:
        one, other = self.highlighted().actor, self._declaration.target
        if other is None or self._session.step:
            raise Illegal("Engaging takes a target, and no open question")
        self._declaration.aim_at(other)
        self._session.do(
            "Engage or release",
            lambda table, fight: roster.toggle_engaged(
                table, fight, fight.fighters[one], fight.fighters[other]
            ),
        )

    def turn_is_spent(self) -> bool:
        """Whether stepping through the foes should go on to the next one."""
        system, fight = self._session.system, self._session.fight
        intent, taken = self._declaration.highlighted(), self._declaration.taken
        if intent is None or fight.fighters[intent.actor].status != "fighting":
            return True
        if system.rules.unfinished(fight.fighters[intent.actor]):
            return False
        attacked = any(system.rules.actions[action].targets == "opponent" for action in taken)
        stuck = any(not refusal.final for refusal in acting.refusals(system, fight, intent))
        return attacked or stuck or len(taken) >= _MOST_STEPPED

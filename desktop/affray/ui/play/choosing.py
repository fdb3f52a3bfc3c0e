"""The keys that change what is lined up: target, action, weapon and modifier."""

from affray.engine.errors import Illegal
from affray.engine.session.edits import ToggleEngaged
from affray.engine.session.session import Session
from affray.engine.state.fighter import Fighter
from affray.engine.turn import acting
from affray.engine.turn.actions import Intent
from affray.ui.play.declaration import Declaration, Offer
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
        self._session.retarget(target)

    def turn_blow(self, key: str) -> None:
        step, fight = self._session.step or self._session.last, self._session.fight
        if step is None or step.intent is None or step.intent.target is None:
            raise Illegal("Only the attack just made can be moved to another target")
        now = step.struck if step.struck in step.intent.targets else step.intent.target
        foes = {other.id for other in fight.opponents(fight.fighters[step.intent.actor])} | {now}
        self.move_blow(neighbour([key for key in fight.order if key in foes], now, key))

    def offer(self) -> Offer:
        return self._declaration.offer_of(self.highlighted())

    def possible(self, actor: Fighter) -> list[tuple[Offer, Intent]]:
        """All that the actor could do, if need be against a rule. The suggested come first."""
        declaration, fight = self._declaration, self._session.fight
        # Whether an attack is possible does not wait for the GM to choose its target.
        stand_in = next((other.id for other in fight.opponents(actor)), None)
        found = []
        for action in dict.fromkeys([*declaration.suggested(), *self._session.system.rules.actions]):
            for offer in declaration.offers(actor, action):
                intent = declaration.intent(actor, offer)
                if declaration.needs_target(intent):
                    intent = intent._replace(target=stand_in)
                if not any(refusal.final for refusal in declaration.refusals(intent)):
                    found.append((offer, intent))
        return found

    def turn_action(self, by: int) -> None:
        declaration, actor = self._declaration, self._session.fight.fighters[self.highlighted().actor]
        suggested = [
            offer for action in declaration.suggested() for offer in declaration.offers(actor, action)
        ]
        now = self.offer()
        offers = list(dict.fromkeys([*suggested, *(offer for offer, _ in self.possible(actor)), now]))
        declaration.highlight(offers[(offers.index(now) + by) % len(offers)])

    def turn_weapon(self) -> None:
        intent = self.highlighted()
        held = list(self._session.system.rules.weapons(self._session.fight.fighters[intent.actor]))
        if held:
            now = held.index(intent.weapon) if intent.weapon in held else 0
            self._declaration.wield(held[(now + 1) % len(held)])

    def step_setting(self, *, up: bool) -> None:
        intent = self.highlighted()
        for setting in self._declaration.settings(intent):
            if setting.step:
                self._declaration.set(
                    setting.id, setting.stepped(intent.settings.get(setting.id, setting.default), up)
                )

    def toggle_engaged(self) -> None:
        one, other = self.highlighted().actor, self._declaration.target
        if other is None or self._session.step:
            raise Illegal("Engaging takes a target, and no open question")
        self._declaration.aim_at(other)
        self._session.edit(ToggleEngaged((one, other)))

    def turn_is_spent(self) -> bool:
        """Whether stepping through the foes should go on to the next one."""
        system, fight = self._session.system, self._session.fight
        intent, taken = self._declaration.highlighted(), self._declaration.taken
        if intent is None or fight.fighters[intent.actor].status != "fighting":
            return True
        if system.rules.unfinished(fight.fighters[intent.actor]):
            return False
        attacked = any(system.rules.actions[action].targets == "opponent" for action in taken)
        blow = self._session.latest_blow
        attacked = attacked or bool(taken and blow and blow.attacker == intent.actor)
        stuck = any(not refusal.final for refusal in acting.refusals(system, fight, intent))
        return attacked or stuck or len(taken) >= _MOST_STEPPED

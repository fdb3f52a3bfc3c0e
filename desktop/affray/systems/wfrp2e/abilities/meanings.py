"""WFRP's vocabulary, joined up: each verb of `resources/wfrp2e/vocabulary.json`, and what it does."""

from dataclasses import replace
from functools import partial

from affray.engine.abilities.record import Clause
from affray.engine.abilities.running import amount_of
from affray.engine.abilities.vocabulary import vocabulary_of
from affray.engine.dice.questions import Number
from affray.engine.state.effects import Effect
from affray.systems.wfrp2e.abilities import afflictions, conjuring, damage, gates, remedies, summoning
from affray.systems.wfrp2e.abilities.use import SPELL, WfrpMeanings, WfrpUse, is_spell
from affray.systems.wfrp2e.abilities.wards import WARD
from affray.systems.wfrp2e.actions.costs import HALF
from affray.systems.wfrp2e.sheet.spells import Spell
from affray.systems.wfrp2e.state.conditions import CONDITIONS
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of
from affray.systems.wfrp2e.traits.mutations import mutate


def _roll(meanings: WfrpMeanings, use: WfrpUse, clause: Clause) -> None:
    """One roll that several later amounts share."""
    use.numbers["rolled"] = amount_of(meanings, use, clause.amount, "how much", id="how-much")


def _mutate(meanings: WfrpMeanings, use: WfrpUse, clause: Clause) -> None:
    mutate(use.table, use.fight, use.subject(clause))


_VERBS = {
    "missile": damage.hit,
    "hit": damage.hit,
    "lose": damage.lose,
    "critical": damage.critical,
    "slay": damage.slay,
    "heal": remedies.heal,
    "cure": remedies.cure,
    "dispel": remedies.dispel,
    "stop": remedies.stop,
    "weapon": conjuring.conjure,
    "enchant": conjuring.enchant,
    "summon": summoning.summon,
    "drop": afflictions.drop,
    "fear": afflictions.horrify,
    "terror": afflictions.horrify,
    "insanity": afflictions.madden,
    "burn out": afflictions.burn_out,
    "mutate": _mutate,
    "struggle": gates.struggle,
    "if inside": gates.if_inside,
    "one of": gates.one_of,
    "roll": _roll,
}


class _Meanings(WfrpMeanings):
    conditions = CONDITIONS

    def __init__(self) -> None:
        self.vocabulary = vocabulary_of("wfrp2e")
        self.verbs = {verb: partial(meaning, self) for verb, meaning in _VERBS.items()}

    def number(self, use: WfrpUse, name: str) -> int:
        """What a use has not yet come to, such as Wounds lost, is 0."""
        own = snapshot_of(use.owner, use.fight.options)
        if name not in ("magic", "sb", "tb"):
            return 0
        if not own.known:
            label = self.vocabulary.label("numbers", name)
            use.numbers[name] = use.table.ask(use.owner, Number(label, f"{use.owner}'s {label}", id=name))
            return use.numbers[name]
        return {"magic": own.magic, "sb": own.sb, "tb": own.tb}[name]

    def passes(self, use: WfrpUse, clause: Clause) -> bool:
        return gates.passes(self, use, clause)

    def is_kind(self, fight: WfrpFight, fighter: WfrpFighter, kind: str) -> bool:
        return gates.is_kind(fight, fighter, kind)

    def is_immune(self, fight: WfrpFight, fighter: WfrpFighter, word: str) -> bool:
        return snapshot_of(fighter, fight.options).immune(word)

    def changes_nothing(self, use: WfrpUse, clause: Clause) -> bool:
        if damage.DODGED in use.numbers:
            return True
        if clause.verb in ("fear", "terror", "insanity"):
            return self.is_immune(use.fight, use.subject(clause), clause.verb)
        if clause.verb == "hit":
            return damage.passes_through(use, clause)
        if clause.verb == "end":
            return not use.subject(clause).has(clause.what)
        return clause.verb == "heal" and remedies.heals_nothing(use, clause)

    def gains(self, use: WfrpUse, bearer: WfrpFighter, effect: Effect) -> None:
        # Whose side its bearer is on says nothing of whether a spell or a curse is a kindness.
        if isinstance(use.ability, Spell):
            effect = replace(effect, helpful=not use.ability.hostile)
        elif use.ability.category == "curse":
            effect = replace(effect, helpful=False)
        if "bewildered" in effect.conditions:
            effect = afflictions.bewilder(use, bearer, effect)
        if any(clause.verb == WARD for clause in effect.standing):
            effect = replace(effect, conditions=("warded",))
        if effect.ends == "never" or use.ability.category == "curse":
            # Lasting harm and curses add up. A spell cast again only renews itself.
            effect = replace(effect, cause=_repeat(use, bearer, effect))
        elif is_spell(use) and "prone" not in effect.conditions and SPELL not in effect.tags:
            effect = replace(effect, tags=(*effect.tags, SPELL))
        bearer.gain(effect)
        if "slowed" in effect.conditions and use.fight.turn == bearer.id:
            bearer.halves = min(bearer.halves, HALF)


def _repeat(use: WfrpUse, bearer: WfrpFighter, effect: Effect) -> str:
    """Tells one use's effect from those that earlier uses of the same ability have left."""
    if not effect.modifiers:
        return effect.cause
    causes = {each.cause for each in bearer.effects if each.ability == effect.ability}
    free = next(number for number in range(1, len(causes) + 2) if f"time {number}" not in causes)
    return f"time {use.numbers.setdefault('time', free)}"


MEANINGS: WfrpMeanings = _Meanings()

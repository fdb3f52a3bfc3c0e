"""Whom an ability touches: the kinds of creature, and the tests that resist it."""

import re
from dataclasses import replace

from affray.engine.abilities.record import Clause
from affray.engine.abilities.running import counted_on, run
from affray.engine.abilities.sentence import clauses_in_words
from affray.engine.dice.questions import offer, pick
from affray.engine.dice.sums import Sum, Term
from affray.engine.present.looks import look_of
from affray.engine.state.effects import Effect
from affray.systems.wfrp2e.abilities.remedies import stop
from affray.systems.wfrp2e.abilities.use import WfrpMeanings, WfrpUse, is_spell, tags_of
from affray.systems.wfrp2e.actions.action_rolls import attempt, contest, opposed
from affray.systems.wfrp2e.actions.skills import cannot_fail, skill_chance
from affray.systems.wfrp2e.harm.fate import Spent, pay
from affray.systems.wfrp2e.sheet.talents import CHARACTERISTICS
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import Snapshot, snapshot_of

_NURGLES = re.compile("nurgl|plague", re.IGNORECASE)
_STRUGGLE = "struggle"
_STILL_INSIDE = offer("Left the area", "Has it got out of the area?", id="left-the-area")


def is_kind(fight: WfrpFight, fighter: WfrpFighter, kind: str) -> bool:
    own, profile = snapshot_of(fighter, fight.options), fighter.profile
    match kind:
        case "lesser undead":
            return own.has("undead") and look_of(profile).id in ("skeleton", "zombie") and own.has("mindless")
        case "armoured":
            return bool(profile.armour) or own.has("chaos-armour") or profile.on_paper
        case "dying":
            return not fighter.wounds and fighter.criticals > 0
        case "nurgle":
            return any(map(_NURGLES.search, (profile.name, *profile.talents)))
    return own.is_(kind)


def resistance(own: Snapshot) -> list[Term]:
    """What helps a Will Power test against a spell."""
    return own.terms("resist")


def chance_against(use: WfrpUse, clause: Clause) -> Sum:
    own, tags = snapshot_of(use.subject(clause), use.fight.options), tags_of(use, clause)
    more = [Term(clause.modifier, use.ability.name, use.ability.id)]
    if clause.what == "wp" and is_spell(use):
        more += resistance(own)
    if clause.what == "t" and "poison" in tags:
        more += own.terms("poison")
    return skill_chance(own, _test(clause.what), more=more)


def opposing_chance(use: WfrpUse, clause: Clause) -> Sum:
    return skill_chance(snapshot_of(use.owner, use.fight.options), _test(clause.opposed))


def is_spared(use: WfrpUse, clause: Clause) -> bool:
    return cannot_fail(use.subject(clause), _test(clause.what))


def _test(word: str) -> str:
    """A characteristic's key, or a skill as a sheet writes it."""
    return word if word in CHARACTERISTICS else word.title()


def passes(meanings: WfrpMeanings, use: WfrpUse, clause: Clause) -> bool:
    """In an opposed test a stalemate changes nothing, so it goes against whoever is trying."""
    subject = use.subject(clause)
    if is_spared(use, clause):
        return True
    name, chance = meanings.vocabulary.label("tests", clause.what), chance_against(use, clause)
    if not clause.opposed:
        return attempt(use.table, subject, name, chance, id=clause.what)
    owners = (use.owner, opposing_chance(use, clause))
    if "must win" in clause.tags:
        return contest(use.table, use.ability.name, (subject, chance), owners, id=use.ability.id)
    return not contest(use.table, use.ability.name, owners, (subject, chance), id=use.ability.id)


def struggle(meanings: WfrpMeanings, use: WfrpUse, clause: Clause) -> None:
    """Opposed Will Power. A stalemate holds both still, and is rolled again on each of the user's turns."""
    if "again" in clause.tags:
        # The user bears the repeat, and its source is the other party.
        use = replace(use, owner=use.target, target=use.owner)
    user, victim, name = use.owner, use.target, use.ability.name
    for each in (user, victim):
        each.effects = tuple(effect for effect in each.effects if _STRUGGLE not in effect.tags)
    if victim is user or victim.status != "fighting":
        return
    will = snapshot_of(user, use.fight.options).chance("wp")
    resistant = chance_against(use, Clause(verb="test", what="wp"))
    spent: Spent = []
    result = opposed(use.table, name, (user, will), (victim, resistant), spent, id=use.ability.id)
    pay(use.table, spent)
    if result == "won":
        run(meanings, use, clause.then)
    elif result == "lost":
        use.table.note("{} throws off {}", victim, name)
    else:
        use.table.note("Neither {} nor {} gives way, and neither can act or dodge", user, victim)
        text, tags = "Locked in a contest of wills.", (*use.ability.tags, _STRUGGLE, "spell")
        locked = Effect(name, ("dazed",), ability=use.ability.id, tags=tags, text=text)
        again = clause.model_copy(update={"tags": ("again",), "only": ()})
        user.gain(replace(locked, source=victim.id, each_turn=(again,)))
        victim.gain(counted_on(user, replace(locked, source=user.id, ends="next turn")))


def if_inside(meanings: WfrpMeanings, use: WfrpUse, clause: Clause) -> None:
    """For an area that lasts. With no map, only the GM knows who has left it."""
    if use.table.ask(use.target, replace(_STILL_INSIDE, always_ask=True)) == "yes":
        stop(meanings, use, clause)
    else:
        run(meanings, use, clause.then)


def one_of(meanings: WfrpMeanings, use: WfrpUse, clause: Clause) -> None:
    labels = {
        str(number): clauses_in_words(meanings.vocabulary, use.ability, [each]).capitalize()
        for number, each in enumerate(clause.then)
    }
    if labels:
        run(
            meanings,
            use,
            [
                clause.then[
                    int(use.table.ask(use.owner, pick(use.ability.name, labels, "Which?", id=use.ability.id)))
                ]
            ],
        )

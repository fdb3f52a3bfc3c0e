"""An ability read back as a plain sentence."""

from collections.abc import Sequence
from typing import NamedTuple

from affray.engine.abilities.record import COUNTED_UNITS, Ability, Amount, Clause, Duration
from affray.engine.abilities.vocabulary import EACH_TURN, LATER, MOD, RATING, REMIND, TEST, Vocabulary
from affray.engine.dice.sums import signed

# Each opening names whom the clauses are about.
_OPENINGS = {
    "always": "It",
    "turn start": "At the start of its turn, it",
    "round end": "At the end of each round, it",
    "on hit": "When it hits, the victim",
    "on wound": "When it wounds, the victim",
    "on charge": "When it charges, it",
    "on kill": "When it kills, it",
    "when wounded": "When it is wounded, it",
}
_TARGETS = {
    "self": "its user",
    "touch": "the one touched",
    "melee": "one foe in melee",
    "one": "one target",
    "area": "everyone in {area}",
    "allies": "each ally",
}
# When what is put off until then happens.
_WAITS = {
    "next turn": "at their next turn",
    "owner's next turn": "at its user's next turn",
    "this turn": "at the end of this turn",
}
_UNITS = {
    "next turn": "until their next turn",
    "owner's next turn": "until its user's next turn",
    "this turn": "for this turn",
    "until removed": "until it is removed",
    "for good": "for good",
}


class SpecialRule(NamedTuple):
    name: str
    sentence: str


def sentence(vocabulary: Vocabulary, ability: Ability) -> str:
    if not ability.do:
        return ability.text
    told = f"{_opening(vocabulary, ability)} {clauses_in_words(vocabulary, ability, ability.do)}"
    told = told if told.endswith((".", "!", "?", ".”")) else f"{told}."
    if ability.lasts:
        told += f" It lasts {_duration(vocabulary, ability, ability.lasts)}."
    return told


def _opening(vocabulary: Vocabulary, ability: Ability) -> str:
    if ability.when in _OPENINGS:
        return _OPENINGS[ability.when]
    whom = _TARGETS[ability.reach].format(area=vocabulary.label("areas", ability.area) or "the area")
    if ability.yards and ability.reach in ("one", "area", "allies"):
        whom += f" within {ability.yards} yards"
    if ability.when == "spell":
        return f"When it is cast, {whom}"
    if ability.halves in vocabulary.costs:
        return f"As {vocabulary.costs[ability.halves]}, {whom}"
    return f"After {ability.halves} half actions, {whom}"


def clauses_in_words(vocabulary: Vocabulary, ability: Ability, clauses: Sequence[Clause]) -> str:
    """What follows the name of whom they fall on: "loses 2 Wounds and is prone"."""
    parts = [_clause(vocabulary, ability, clause) for clause in clauses]
    if any(clause.verb == TEST for clause in clauses[:-1]):
        return "; then ".join(parts)
    return _listed(parts, "and")


def _listed(parts: Sequence[str], conjunction: str) -> str:
    return f"{', '.join(parts[:-1])} {conjunction} {parts[-1]}" if len(parts) > 1 else "".join(parts)


def _clause(vocabulary: Vocabulary, ability: Ability, clause: Clause) -> str:
    def words(listed: str, ids: Sequence[str], conjunction: str) -> str:
        return _listed([vocabulary.label(listed, id) for id in ids], conjunction)

    told = _deed(vocabulary, ability, clause)
    if clause.on == "owner":
        told = f"its user {told}"
    if clause.while_:
        told += f" {words('circumstances', clause.while_, 'and')}"
    if clause.lasts and clause.verb != LATER:
        told += f" {_duration(vocabulary, ability, clause.lasts)}"
    asides = [vocabulary.label("tags", tag) for tag in clause.tags]
    if clause.only:
        asides.append(f"only {words('kinds', clause.only, 'or')}")
    if clause.unless:
        asides.append(f"not {words('kinds', clause.unless, 'or')}")
    return f"{told} ({', '.join(asides)})" if asides else told


def _deed(vocabulary: Vocabulary, ability: Ability, clause: Clause) -> str:
    if clause.verb == TEST:
        return _test(vocabulary, ability, clause)
    if clause.verb == REMIND:
        return f"is left to the GM: “{clause.text or ability.text}”"
    then = clauses_in_words(vocabulary, ability, clause.then)
    if clause.verb == EACH_TURN:
        return f"at the start of each turn {then}"
    if clause.verb == LATER:
        lasts = clause.lasts
        if lasts and lasts.unit in COUNTED_UNITS:
            return f"{_duration(vocabulary, ability, lasts).replace('for', 'after', 1)} {then}"
        return f"{_WAITS.get(lasts.unit if lasts else '', 'when it ends')} {then}"
    if clause.verb == MOD and clause.amount.base > 0 and clause.what in vocabulary.words.get("halved", ()):
        return f"has {vocabulary.label('halved', clause.what)} halved"
    verb = vocabulary.verbs[clause.verb]
    amount = amount_in_words(vocabulary, ability, clause.amount)
    count = amount_in_words(vocabulary, ability, clause.count)
    template = (
        verb.sentence_for_one if verb.sentence_for_one and (count if verb.count else amount) == "1" else ""
    )
    return (template or verb.sentence).format(
        what=vocabulary.label(verb.what, clause.what),
        amount=amount,
        signed=amount if amount.startswith("−") else f"+{amount}",
        count=count,
        then=then,
        either=_listed([clauses_in_words(vocabulary, ability, [each]) for each in clause.then], "or"),
    )


def _test(vocabulary: Vocabulary, ability: Ability, clause: Clause) -> str:
    told = f"tests {vocabulary.label('tests', clause.what)}"
    if clause.modifier:
        told += f" at {signed(clause.modifier)}"
    if clause.opposed:
        told += f" against its user's {vocabulary.label('tests', clause.opposed)}"
    if clause.fail:
        told += f", and on a failure {clauses_in_words(vocabulary, ability, clause.fail)}"
    if clause.else_:
        joint = "but" if clause.fail else "and"
        told += f", {joint} on a pass {clauses_in_words(vocabulary, ability, clause.else_)}"
    return told


def amount_in_words(vocabulary: Vocabulary, ability: Ability, amount: Amount) -> str:
    base, parts = amount.base, []
    if amount.dice:
        parts.append(f"{amount.dice}d10")
    if amount.per == RATING:
        base += ability.rating * amount.times // amount.over
    elif amount.per:
        named = vocabulary.label("numbers", amount.per)
        named = {1: named, -1: f"-{named}"}.get(amount.times, f"{amount.times} × {named}")
        parts.append(named if amount.over == 1 else f"{named} / {amount.over}")
    if base or not parts:
        parts.append(str(base))
    return " + ".join(parts).replace("+ -", "− ").replace("-", "−")


def _duration(vocabulary: Vocabulary, ability: Ability, duration: Duration) -> str:
    if duration.unit not in COUNTED_UNITS:
        return _UNITS[duration.unit]
    amount = amount_in_words(vocabulary, ability, duration.amount)
    return f"for {amount} {duration.unit[:-1] if amount == '1' else duration.unit}"

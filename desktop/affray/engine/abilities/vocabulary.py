"""The closed list of words that a game's abilities may use. It checks records, and fills the editor."""

from collections.abc import Collection, Iterable
from functools import cache

from pydantic import Field

from affray.engine.abilities.record import Ability, Clause, Trigger, every_clause
from affray.engine.bundled import read_json
from affray.engine.model import Model

# The verbs that mean the same in every game. `resources/vocabulary.json` describes them.
TEST, EACH_TURN, LATER, REMIND = "test", "each turn", "later", "remind"
MOD, COND, END, GRANT, IMMUNE = "mod", "cond", "end", "grant", "immune"
RATING = "rating"


class Verb(Model):
    label: str
    # What it does to someone, with places for {what}, {amount}, {signed} and {count}.
    sentence: str
    # The same where its count, or else its amount, is 1.
    sentence_for_one: str = ""
    # The list in `Vocabulary.words` that `what` comes from. One that is not there takes any text.
    what: str = ""
    # The editor's labels for the amounts that it takes.
    amount: str = ""
    count: str = ""
    # Its tags, from `words["tags"]`.
    tags: tuple[str, ...] = ()
    # It stays on its bearer, and so can be part of an ability that is always on.
    lasting: bool = False

    @property
    def nests(self) -> bool:
        """It takes a list of clauses, which its sentence tells as {then} or, as alternatives, {either}."""
        return "{then}" in self.sentence or "{either}" in self.sentence


class Vocabulary(Model):
    rounds_a_minute: int
    # The triggers that the game fires.
    triggers: tuple[Trigger, ...]
    # What the game calls an action of so many halves.
    costs: dict[int, str] = Field({0: "a free action", 1: "a half action", 2: "a full action"})
    verbs: dict[str, Verb] = Field(default_factory=dict)
    # Lists of id to label. The engine reads "tests", "stats", "conditions", "immunities", "numbers" (for
    # amounts), "kinds" (of creature), "circumstances", "tags" and "areas". A game may add more.
    words: dict[str, dict[str, str]] = Field(default_factory=dict)

    def label(self, listed: str, word: str) -> str:
        return self.words.get(listed, {}).get(word, word)

    def check(self, ability: Ability) -> None:
        """Raise ValueError, naming the ability and the word, unless the game knows all that it says."""
        try:
            _among("when", [ability.when], self.triggers)
            if ability.lasts:
                self._check_numbers([ability.lasts.amount.per])
            for clause in every_clause(ability.do):
                self._check_clause(clause, standing=ability.when == "always")
        except ValueError as error:
            raise ValueError(f"{ability.name}: {error}") from None

    def _check_clause(self, clause: Clause, *, standing: bool) -> None:
        _among("an effect", [clause.verb], self.verbs)
        verb = self.verbs[clause.verb]
        if standing and not verb.lasting and clause.verb != REMIND:
            raise ValueError(f"“{verb.label}” needs a moment to happen, so it cannot be always on")
        if standing and clause.amount.dice:
            raise ValueError("what is always on cannot roll dice")
        if verb.what in self.words:
            _among(clause.verb, [clause.what], self.words[verb.what])
        elif clause.what and not verb.what:
            raise ValueError(f"{clause.verb} takes a number or dice, not {clause.what!r}")
        if clause.opposed:
            _among("opposed", [clause.opposed], self.words.get("tests", ()))
        _among(f"a tag of {clause.verb}", clause.tags, [*verb.tags, *self.words.get("immunities", ())])
        _among("a kind of creature", (*clause.only, *clause.unless), self.words.get("kinds", ()))
        _among("while", clause.while_, self.words.get("circumstances", ()))
        self._check_numbers(
            [clause.amount.per, clause.count.per, clause.lasts.amount.per if clause.lasts else ""]
        )

    def _check_numbers(self, names: Iterable[str]) -> None:
        _among("an amount", filter(None, names), [RATING, *self.words.get("numbers", ())])


def _among(where: str, given: Iterable[str], allowed: Collection[str]) -> None:
    for word in given:
        if word not in allowed:
            raise ValueError(f"{where} must be one of {', '.join(allowed)} (got {word!r})")


@cache
def vocabulary_of(system_id: str) -> Vocabulary:
    own = read_json(f"{system_id}/vocabulary.json")
    return Vocabulary.model_validate(own | {"verbs": read_json("vocabulary.json") | own["verbs"]})

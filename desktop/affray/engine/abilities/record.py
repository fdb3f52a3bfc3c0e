"""The one record for talents, weapon qualities, conditions, traits, mutations, poisons and spells."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from affray.engine.model import Model, Name

Trigger = Literal[
    "always",
    "turn start",
    "round end",
    "on hit",  # its owner's blow is not parried or dodged
    "on wound",  # and that blow does harm
    "on charge",
    "on kill",
    "when wounded",
    "action",
    "spell",
]
Category = Literal[
    "trait", "talent", "quality", "condition", "mutation", "poison", "attack", "spell", "curse"
]
# Whom an action or a spell is aimed at. Any other ability falls on its owner, or on whom its owner strikes.
Reach = Literal["self", "touch", "melee", "one", "area", "allies"]

Figure = Annotated[int, Field(ge=-9999, le=9999)]
Word = Annotated[str, Field(max_length=120)]
Text = Annotated[str, Field(max_length=5000)]

_DICE = re.compile(r"(-?[0-9]{1,2})d10")


class Sparse(Model):
    """Saved without the fields that have their defaults, which are most of them."""

    @model_serializer(mode="wrap")
    def _without_defaults(self, dump: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        # A return type would replace the model's own in the schema.
        fields = type(self).model_fields
        unset = {info.alias or name for name, info in fields.items() if getattr(self, name) == info.default}
        return {key: value for key, value in dump(self).items() if key not in unset}


class Amount(Sparse):
    """`base`, plus `dice` d10s, plus a named number `times` over `over`, rounded down.

    Written short as `3`, `"1d10"`, `"-2d10"` or the number's name.
    """

    base: Figure = 0
    dice: Annotated[int, Field(ge=-20, le=20)] = 0
    # "rating", or one of the game's numbers, such as the caster's Magic.
    per: Word = ""
    times: Figure = 1
    over: Annotated[int, Field(ge=1, le=100)] = 1

    @model_validator(mode="before")
    @classmethod
    def _written_short(cls, given: object) -> object:
        if type(given) is int:
            return {"base": given}
        if isinstance(given, str):
            dice = _DICE.fullmatch(given)
            return {"dice": int(dice[1])} if dice else {"per": given}
        return given

    @property
    def fixed(self) -> bool:
        return not self.dice and not self.per


Unit = Literal[
    "rounds",
    "minutes",
    "hours",
    "next turn",  # the bearer's
    "owner's next turn",
    "this turn",
    "until removed",  # or the fight ends
    "for good",
]
COUNTED_UNITS = ("rounds", "minutes", "hours")


class Duration(Sparse):
    """Written short as a unit that needs no count, or as an amount of rounds."""

    amount: Amount = Amount(base=1)
    unit: Unit = "rounds"

    @model_validator(mode="before")
    @classmethod
    def _written_short(cls, given: object) -> object:
        if isinstance(given, str) and " " in given:
            return {"unit": given}
        return {"amount": given} if isinstance(given, int | str) else given


class Clause(Sparse):
    """One thing that an ability does.

    Its verb may be written as a key. `{"lose": 2}` and `{"heal": "1d10"}` give the amount;
    `{"cond": "prone"}` and `{"mod": "ws", "amount": 10}` say what; `{"later": [...]}` lists what follows.
    """

    verb: Word
    # One of the words that the verb takes: a condition, a number to change, what is tested.
    what: Word = ""
    amount: Amount = Amount()
    # How many times over: missiles, or creatures summoned.
    count: Amount = Amount(base=1)
    tags: tuple[Word, ...] = ()
    # In place of the ability's own.
    lasts: Duration | None = None
    on: Literal["target", "owner"] = "target"
    # Kinds of creature. The clause touches one who is any of `only` and none of `unless`.
    only: tuple[Word, ...] = ()
    unless: tuple[Word, ...] = ()
    # The circumstances in which a changed number counts. All must hold.
    while_: tuple[Word, ...] = Field((), alias="while")
    text: Text = ""

    # A test: its modifier, what the owner opposes it with, and what a failure and a pass bring.
    modifier: Figure = 0
    opposed: Word = ""
    fail: tuple["Clause", ...] = ()
    else_: tuple["Clause", ...] = Field((), alias="else")
    # What "each turn" repeats, or "later" puts off.
    then: tuple["Clause", ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _verb_as_key(cls, given: object) -> object:
        if not isinstance(given, dict) or "verb" in given:
            return given
        known = {*cls.model_fields, "while", "else"}
        verb = next((key for key in given if key not in known), None)
        if verb is None:
            return given
        rest = {key: value for key, value in given.items() if key != verb}
        value = given[verb]
        if isinstance(value, list):
            slot = "then"
        elif verb == "remind":
            slot = "text"
        elif isinstance(value, str) and value != "rating" and not _DICE.fullmatch(value):
            slot = "what"
        else:
            slot = "amount"
        return {"verb": verb} | rest | ({} if value is True else {slot: value})


def every_clause(clauses: Sequence[Clause]) -> Iterator[Clause]:
    """Those inside tests, repeats and delays too."""
    for clause in clauses:
        yield clause
        yield from every_clause((*clause.fail, *clause.else_, *clause.then))


def id_for(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.casefold()).strip("-")


class Ability(Sparse):
    """With nothing to `do`, it is a reminder: its text comes up at its trigger."""

    name: Name
    # What rules and other records know it by. Left out, it is made from the name.
    id: Word = ""
    category: Category = "trait"
    when: Trigger = "always"
    do: Annotated[tuple[Clause, ...], Field(max_length=30)] = ()
    text: Text = ""
    # For those of its clauses that last and give no time of their own. It is rolled once for each target.
    lasts: Duration | None = None
    # The 2 of "Scales (2)", which amounts call "rating", and any other words in the brackets.
    rating: Figure = 0
    detail: Word = ""
    # Words that its game's rules ask about, such as "poison" or "dodge only".
    tags: tuple[Word, ...] = ()

    # For an action or a spell.
    halves: Annotated[int, Field(ge=0, le=99)] = 2
    reach: Reach = "melee"
    yards: Annotated[int, Field(ge=0, le=9999)] = 0
    area: Word = ""

    @model_validator(mode="before")
    @classmethod
    def _id_from_name(cls, given: object) -> object:
        if isinstance(given, dict) and not given.get("id") and isinstance(given.get("name"), str):
            return given | {"id": id_for(given["name"])}
        return given

    @property
    def label(self) -> str:
        brackets = self.detail or self.rating
        return f"{self.name} ({brackets})" if brackets else self.name

    def rated(self, rating: int = 0, detail: str = "") -> Self:
        return self.revised(rating=rating or self.rating, detail=detail or self.detail)

"""From a block to a profile, with every reason to look twice."""

import json
import re
import unicodedata
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from affray.engine.bundled import plain
from affray.engine.model import NAME_LENGTH
from affray.engine.stat_block.block import COUNT, DETAILS, NAME, NOTES, Block, Interpretation
from affray.engine.stat_block.dialect import Dialect
from affray.engine.stat_block.lexicon import Glossary
from affray.engine.stat_block.words import quoted
from affray.engine.state.profile import Profile
from affray.exchange.importing.step3_labels.values import cell_value
from affray.exchange.importing.step5_creatures.leftovers import Leftover, Taken, account_for
from affray.exchange.importing.step5_creatures.lists import entries_of
from affray.exchange.importing.vocabulary import title_of

UNNAMED = "Unnamed"
MOST_COPIES = 99

# "Gutter Runners (3)", "Rats x12", "4 × Wolf" and "6 Goblins".
_COUNTED = re.compile(
    r"(?P<a>.*\D) ?(?:\([x×]? ?(?P<m>\d\d?)\)|(?: x|×) ?(?P<n>\d\d?))"
    r"|(?P<o>\d\d?)(?: ?[x×] | (?=.*s$))(?P<b>\D+)"
)
_MOST_QUOTED = 30


@dataclass(slots=True)
class Creature:
    dialect: Dialect
    glossary: Glossary
    block: Block
    profile: Profile
    # How many of it the text asks for.
    count: int
    # The profile's fields that the text gives. The others are the game's defaults.
    stated: frozenset[str]
    doubts: dict[str, str]
    # Every word of its lists is in one of these two.
    uses: list[Taken]
    leftovers: list[Leftover]

    @property
    def line(self) -> int:
        """Where its numbers start."""
        return min(self.block.number_lines, default=self.block.first_line)

    @property
    def gaps(self) -> list[str]:
        return [key for key in self.dialect.needed if key not in self.stated]

    @property
    def remarks(self) -> list[str]:
        """The doubts and the gaps, a sentence each."""
        reasons: dict[str, list[str]] = {}
        for key, why in self.doubts.items():
            reasons.setdefault(why, []).append(key)
        if silent := [key for key in self.gaps if key not in self.doubts]:
            reasons["not in the text, so the usual value will be used"] = silent
        return [
            f"{', '.join(title_of(self.dialect, key) for key in keys)}: {why}."
            for why, keys in reasons.items()
        ]

    @property
    def phrases(self) -> list[str]:
        """The leftovers that the GM could give a meaning."""
        return list(dict.fromkeys(each.phrase for each in self.leftovers if each.phrase))

    @property
    def to_check(self) -> list[str]:
        """The remarks, and then every leftover that they do not quote."""
        remarks = self.remarks
        told = " ".join(remarks)
        others = [f"“{each.text}”" for each in self.leftovers if f"“{each.text}”" not in told]
        if not others:
            return remarks
        more = f" and {len(others) - _MOST_QUOTED} more" if len(others) > _MOST_QUOTED else ""
        return [*remarks, f"Not understood, and kept as written: {', '.join(others[:_MOST_QUOTED])}{more}."]


def creature_of(block: Block, dialect: Dialect, glossary: Glossary) -> Creature:
    """Never fails: a field that no profile can hold is left out, with a doubt."""
    entries, notes = entries_of(block, dialect, glossary)
    found = dialect.interpret(block, entries)
    uses, leftovers = account_for(entries, found, dialect)
    found.doubts = found.doubts | block.doubts
    name, count = _counted(block, found)
    if not name:
        found.doubts[NAME] = "none was found"
    elif len(name) > NAME_LENGTH:
        found.doubts[NAME] = f"cut to {NAME_LENGTH} letters"
    found.fields[NAME] = name[:NAME_LENGTH].strip() or UNNAMED
    if NOTES not in block.retyped:
        notes += found.notes
    if text := "\n".join(notes).strip():
        found.fields[NOTES] = text
    profile = _valid(found, block, dialect)
    if block.sections.get(DETAILS) and (exact := _detailed(found, block, dialect)):
        profile, replaced = exact
        leftovers = [each for each in leftovers if each.section not in replaced]
        count = 1 if NAME in replaced else count
    return Creature(
        dialect=dialect,
        glossary=glossary,
        block=block,
        profile=profile,
        count=count,
        stated=frozenset(found.fields),
        doubts=dialect.checks(block, profile) | found.doubts,
        uses=uses,
        leftovers=leftovers,
    )


def _counted(block: Block, found: Interpretation) -> tuple[str, int]:
    name, written = block.name.strip(), block.sections.get(COUNT, "").strip()
    if re.fullmatch(r"[1-9][0-9]?", written):
        return name, int(written)
    if written:
        found.doubt(COUNT, f"{quoted(written)} is not a number from 1 to {MOST_COPIES}, so there is one")
        found.notes.append(f"Count: {written}")
    counted = _COUNTED.fullmatch(name) if len(name) <= NAME_LENGTH and NAME not in block.retyped else None
    count = int(counted["m"] or counted["n"] or counted["o"]) if counted else 0
    return ((counted["a"] or counted["b"]).strip(), count) if counted and count else (name, 1)


def corrected(creature: Creature, key: str, text: str) -> Creature:
    """With the GM's own words for the name, a number, a section or the notes."""
    block, dialect = deepcopy(creature.block), creature.dialect
    block.doubts.pop(key, None)
    block.retyped.add(key)
    if key == NAME:
        block.name = text
    elif key == NOTES:
        block.notes = text.splitlines()
    elif key in dialect.numbers:
        for marks in (block.numbers, block.brackets, block.places):
            marks.pop(key, None)
        block.signed.discard(key)
        block.dashes.discard(key)
        value = cell_value(text, dots=False)
        if value and value.number is not None:
            block.numbers[key] = value.number
            block.brackets |= {} if value.bracket is None else {key: value.bracket}
        elif text.strip():
            block.doubts[key] = f"{quoted(text)} is not a whole number, so it was left out"
    else:
        # A shield that was found among the weapons stays when those are retyped.
        cells, totals = dialect.cells(creature.profile), dialect.part_labels.values()
        for other in dialect.sections.keys() - block.sections.keys() - set(totals):
            if other in creature.stated and cells[other]:
                block.sections[other] = cells[other]
                block.retyped.add(other)
        block.sections[key] = text
    return creature_of(block, dialect, creature.glossary)


def cells_of(profile: Profile, dialect: Dialect) -> dict[str, str]:
    """Everything that is written for a profile, by key."""
    return {NAME: profile.name, **dialect.cells(profile), NOTES: profile.notes}


def _letters(text: str) -> str:
    return plain(unicodedata.normalize("NFKD", text))


def _valid(found: Interpretation, block: Block, dialect: Dialect) -> Profile:
    while True:
        try:
            return dialect.profile_type.model_validate(found.fields)
        except ValidationError as error:
            for fault in error.errors(include_url=False):
                key = str(fault["loc"][0])
                given = found.fields.pop(key, None)
                if given is not None:
                    what = given if isinstance(given, int) else "this"
                    place = f"{block.places[key]}: " if key in block.places else ""
                    cause = fault["msg"].removeprefix("Value error, ").replace("Input should", "it must")
                    found.doubts[key] = f"{place}{what} was left out, since {cause[:1].lower()}{cause[1:]}"
            found.fields.setdefault(NAME, UNNAMED)


def _detailed(found: Interpretation, block: Block, dialect: Dialect) -> tuple[Profile, set[str]] | None:
    """Affray adds what its words cannot say. Words that have been changed since then win over that.

    Gives the profile, and the fields that the details replaced.
    """
    written = {NAME: block.name, NOTES: "\n".join(block.notes), **block.sections}
    try:
        given: dict[str, Any] = dict(json.loads(block.sections[DETAILS]))
        details = {key: value for key, value in given.items() if key not in dialect.numbers}
        while True:
            profile = dialect.profile_type.model_validate(found.fields | details)
            cells = cells_of(profile, dialect)
            shown = details.keys() & cells.keys()
            changed = {key for key in shown if _letters(cells[key]) != _letters(written.get(key, ""))}
            if not changed:
                break
            for key in changed - {NAME, NOTES}:
                found.doubt(key, "changed since Affray wrote it, so its exact details were not used")
            changed = changed.union(*(keys for keys in dialect.linked if keys & changed))
            details = {key: value for key, value in details.items() if key not in changed}
        # Nor can text that no file could hold come in this way.
        profile.model_dump_json()
    except (ValueError, TypeError, RecursionError):
        found.doubts[DETAILS] = "they are damaged, so custom gear and settings may be missing"
        return None
    found.fields |= details
    found.doubts = {key: why for key, why in found.doubts.items() if key not in details}
    return profile, set(details)

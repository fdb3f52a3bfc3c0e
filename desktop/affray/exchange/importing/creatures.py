"""From a block to a profile, with every reason to look twice."""

import json
import unicodedata
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from affray.engine.bundled import plain
from affray.engine.model import NAME_LENGTH, Profile
from affray.engine.stat_block import DETAILS, NAME, NOTES, Block, Dialect, Draft, quoted
from affray.exchange.importing.values import cell_value
from affray.exchange.importing.vocabulary import title_of

UNNAMED = "Unnamed"


@dataclass(slots=True)
class Creature:
    dialect: Dialect
    block: Block
    profile: Profile
    # The profile's fields that the text gives. The others are the game's defaults.
    stated: frozenset[str]
    doubts: dict[str, str]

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


def creature_of(block: Block, dialect: Dialect) -> Creature:
    """Never fails: a field that no profile can hold is left out, with a doubt."""
    draft = dialect.interpret(block)
    draft.doubts = draft.doubts | block.doubts
    name = block.name.strip()
    if not name:
        draft.doubts[NAME] = "none was found"
    elif len(name) > NAME_LENGTH:
        draft.doubts[NAME] = f"cut to {NAME_LENGTH} letters"
    draft.fields[NAME] = name[:NAME_LENGTH].strip() or UNNAMED
    kept = set(block.notes)
    if notes := "\n".join([*block.notes, *(note for note in draft.notes if note not in kept)]).strip():
        draft.fields[NOTES] = notes
    profile = _valid(draft, block, dialect)
    if block.sections.get(DETAILS):
        profile = _detailed(draft, block, dialect) or profile
    doubts = dialect.checks(block, profile) | draft.doubts
    return Creature(dialect, block, profile, frozenset(draft.fields), doubts)


def corrected(creature: Creature, key: str, text: str) -> Creature:
    """With the GM's own words for the name, a number, a section or the notes."""
    block, dialect = deepcopy(creature.block), creature.dialect
    block.doubts.pop(key, None)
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
        found = {
            k: cells[k] for k in dialect.sections if k in creature.stated and cells[k] and k not in totals
        }
        block.sections = found | block.sections | {key: text}
    return creature_of(block, dialect)


def cells_of(profile: Profile, dialect: Dialect) -> dict[str, str]:
    """Everything that is written for a profile, by key."""
    return {NAME: profile.name, **dialect.cells(profile), NOTES: profile.notes}


def _letters(text: str) -> str:
    return plain(unicodedata.normalize("NFKD", text))


def _valid(draft: Draft, block: Block, dialect: Dialect) -> Profile:
    while True:
        try:
            return dialect.profile_type.model_validate(draft.fields)
        except ValidationError as error:
            for fault in error.errors(include_url=False):
                key = str(fault["loc"][0])
                given = draft.fields.pop(key, None)
                if given is not None:
                    what = given if isinstance(given, int) else "this"
                    place = f"{block.places[key]}: " if key in block.places else ""
                    cause = fault["msg"].removeprefix("Value error, ").replace("Input should", "it must")
                    draft.doubts[key] = f"{place}{what} was left out, since {cause[:1].lower()}{cause[1:]}"
            draft.fields.setdefault(NAME, UNNAMED)


def _detailed(draft: Draft, block: Block, dialect: Dialect) -> Profile | None:
    """Affray adds what its words cannot say. Words that have been changed since then win over that."""
    written = {NAME: block.name, NOTES: "\n".join(block.notes), **block.sections}
    try:
        given: dict[str, Any] = dict(json.loads(block.sections[DETAILS]))
        details = {key: value for key, value in given.items() if key not in dialect.numbers}
        while True:
            profile = dialect.profile_type.model_validate(draft.fields | details)
            cells = cells_of(profile, dialect)
            shown = details.keys() & cells.keys()
            changed = {key for key in shown if _letters(cells[key]) != _letters(written.get(key, ""))}
            if not changed:
                break
            for key in changed - {NAME, NOTES}:
                draft.doubt(key, "changed since Affray wrote it, so its exact details were not used")
            changed = changed.union(*(keys for keys in dialect.linked if keys & changed))
            details = {key: value for key, value in details.items() if key not in changed}
        # Nor can text that no file could hold come in this way.
        profile.model_dump_json()
    except (ValueError, TypeError, RecursionError):
        draft.doubts[DETAILS] = "they are damaged, so custom gear and settings may be missing"
        return None
    draft.fields |= details
    draft.doubts = {key: why for key, why in draft.doubts.items() if key not in details}
    return profile

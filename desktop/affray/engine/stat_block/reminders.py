"""A named rule that the game does not know becomes a reminder, which comes up during play."""

import re
from collections.abc import Iterable

from affray.engine.abilities.record import Ability, Trigger
from affray.engine.stat_block.block import RULE_BREAK, RULES, Interpretation
from affray.engine.stat_block.entries import Entry
from affray.engine.stat_block.words import quoted

_LONGEST_TEXT = 5000
_TRIGGERS: dict[Trigger, str] = {
    "turn start": r"\b(?:start|beginning) of (?:\w+ ){1,2}turns?\b",
    "round end": r"\bend of (?:\w+ ){1,2}rounds?\b",
}


def read_reminder(entry: Entry, found: Interpretation) -> None:
    name, text = entry.name_from(entry.terms), entry.explanation
    if len(text) > _LONGEST_TEXT or len(name) < len(entry.text):
        found.notes.append(f"{entry.text}: {text}")
    when = next((when for when, words in _TRIGGERS.items() if re.search(words, text, re.I)), "always")
    found.add(RULES, Ability(name=name, when=when, text=text[:_LONGEST_TEXT]))
    entry.take_all("rule")


def keep_explanation(entry: Entry, ability: Ability | None, key: str, found: Interpretation) -> None:
    """The game's own rule is the one that runs, so the GM is told if the text has other numbers."""
    if not entry.explanation:
        return
    found.notes.append(f"{entry.text}: {entry.explanation}")
    ours = set(re.findall(r"\d+", ability.model_dump_json())) | {"1"} if ability else set()
    if ability and set(re.findall(r"\d+", entry.explanation)) - ours:
        found.doubt(
            key, f"{quoted(entry.text)} runs as Affray's {ability.label}, and the text has other numbers"
        )


def reminders_text(specials: Iterable[Ability]) -> str:
    rules = (f"{each.name}: {each.text}" if each.text else each.name for each in specials)
    return RULE_BREAK.join(" ".join(rule.split()) for rule in rules)

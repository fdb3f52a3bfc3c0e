"""Pasted skills, with their bonuses."""

from affray.engine.stat_block.block import Interpretation
from affray.engine.stat_block.entries import NOTE, NUMBER, Entry
from affray.engine.stat_block.words import quoted

# These are followed by a subject in brackets, which may be anything.
_WITH_SUBJECT = (
    *("Academic Knowledge", "Common Knowledge", "Performer", "Secret Language"),
    *("Secret Signs", "Speak Arcane Language", "Speak Language", "Trade"),
)


def add_skill(entry: Entry, found: Interpretation) -> None:
    """From "Dodge Blow (Ag) +10%"."""
    bonus = _bonus(entry, found)
    entry.take("skill", "characteristic", inside=True)
    head = entry.head("skill")
    if head is None:
        name = entry.name_from([term for term in entry.terms if term.role is None and term.kind != NOTE])
        entry.keep("skills", "is on the sheet as written")
    else:
        head.role = "skill"
        name = head.name or head.text
        subject = [term for term in entry.terms if term.inside and term.role is None]
        if subject and name in _WITH_SUBJECT:
            name = f"{name} ({entry.name_from(subject)[:90]})"
            for term in subject:
                term.role = "skill"
    if name:
        found.fields.setdefault("skills", {})[name] = bonus


def _bonus(entry: Entry, found: Interpretation) -> int:
    if taken := entry.take_first("skill", "times"):
        return 10 * min(max(taken.number - 1, 0), 2)
    number = entry.take_first("skill", NUMBER)
    if number is None:
        return 0
    if abs(number.number) <= 100 and (number.signed or number.number in (0, 10, 20)):
        return number.number
    found.doubt("skills", f"{quoted(entry.text)} gives a total, so no bonus was taken")
    return 0

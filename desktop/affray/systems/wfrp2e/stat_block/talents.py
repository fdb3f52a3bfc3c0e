"""Pasted talents."""

from affray.engine.stat_block.block import Interpretation
from affray.engine.stat_block.entries import NOTE, NUMBER, Entry
from affray.systems.wfrp2e.sheet.talents import TALENTS

_LORES = ("Arcane Lore", "Dark Lore", "Divine Lore", "Lesser Magic", "Petty Magic")


def read_talent(entry: Entry, found: Interpretation) -> None:
    head = entry.head("talent")
    if head is None:
        found.add("talents", entry.name_from([term for term in entry.terms if term.kind != NOTE]))
        entry.keep("talents", "is on the sheet, but no rule acts on it")
        return
    head.role = "talent"
    known = TALENTS.find(head.name)
    name = known.name if known else head.name or head.text
    details = []
    if name == "Specialist Weapon Group":
        details = [term.name for term in entry.take("talent", "group")]
    elif name == "Scales":
        details = [term.text for term in entry.take("talent", NUMBER)]
    elif name in _LORES:
        details = [entry.name_from([term for term in entry.terms if term.inside])]
        entry.take_all("talent")
    found.add("talents", f"{name} ({', '.join(details)[:90]})" if any(details) else name)

"""Pasted spells: a bundled one by its name, and any other that has a casting number."""

import re
from typing import Any

from affray.engine.stat_block.block import Interpretation
from affray.engine.stat_block.entries import Entry
from affray.engine.stat_block.reminders import keep_explanation
from affray.engine.stat_block.words import quoted
from affray.systems.wfrp2e.sheet.spells import SPELLS, Spell

_CASTING_NUMBER = re.compile(r"\b(?:CN|casting number):? ?(\d\d?)\b", re.I)
_DAMAGE = re.compile(r"\bDamage:? (\d\d?)\b", re.I)
_NUMBERS = ("casting_number", "total_damage", "times", "casting")


def written(spell: Spell) -> str:
    if SPELLS.find(spell.name) == spell:
        return spell.name
    details = [f"CN {spell.casting_number}"]
    if spell.kind != "other":
        details += [f"Damage {spell.damage}", "touch" if spell.kind == "touch" else f"x{spell.missiles}"]
    if spell.halves == 2:
        details.append("full action")
    return f"{spell.name} ({', '.join(details)})"


def has_casting_number(entry: Entry) -> bool:
    return bool(entry.find("casting_number") or _CASTING_NUMBER.search(entry.explanation))


def add_spell(entry: Entry, found: Interpretation) -> None:
    """One with neither a known name nor a casting number cannot be cast, and is left over."""
    name_terms = [term for term in entry.outside if term.kind not in _NUMBERS]
    head = entry.head("spell") if len(name_terms) == 1 or not has_casting_number(entry) else None
    if head is None and not (name_terms and has_casting_number(entry)):
        return
    fields = _numbers(entry)
    if head is None:
        for term in name_terms:
            term.role = "spell"
        found.add("spells", Spell(name=entry.name_from(name_terms), text=entry.explanation[:5000], **fields))
        return
    head.role = "spell"
    spell = SPELLS[head.name]
    damage = spell.missile.amount.base if spell.missile else None
    if "damage" in fields and fields["damage"] != damage:
        found.doubt("spells", f"{quoted(entry.text)} differs from Affray's ({spell.summary}), which was kept")
    changes = {key: fields[key] for key in ("casting_number", "halves") if key in fields}
    found.add("spells", spell.revised(**changes) if changes else spell)
    keep_explanation(entry, spell, "spells", found)


def _numbers(entry: Entry) -> dict[str, object]:
    fields: dict[str, Any] = {}
    if term := entry.take_first("spell", "casting_number"):
        fields["casting_number"] = max(1, term.number)
    elif explained := _CASTING_NUMBER.search(entry.explanation):
        fields["casting_number"] = max(1, int(explained[1]))
    for term in entry.find("total_damage")[:1]:
        if written_damage := re.search(r"(?:^\D+|\+ ?)(\d\d?)$", term.text):
            term.role, fields["damage"] = "spell", int(written_damage[1])
    if "damage" not in fields and (explained := _DAMAGE.search(entry.explanation)):
        fields["damage"] = int(explained[1])
    words = {term.name for term in entry.take("spell", "casting")}
    if words & {"half", "full"}:
        fields["halves"] = 2 if "full" in words else 1
    if "touch" in words or "damage" in fields:
        fields["kind"] = "touch" if "touch" in words else "missile"
        if times := entry.take_first("spell", "times"):
            fields["missiles"] = min(max(times.number, 1), 20)
    return fields

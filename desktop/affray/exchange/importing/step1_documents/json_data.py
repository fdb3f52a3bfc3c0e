"""JSON from other tools. Each object that holds a creature's numbers is written out as a stat block."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache

from affray.engine.errors import AffrayError
from affray.engine.stat_block.block import ASIDE, NAME, NOTES
from affray.exchange.importing.step1_documents.document import Document, Report, split_lines
from affray.exchange.importing.vocabulary import is_number_label, section_of

# Where a number is an object, the first of these that it has. What is left of a pool comes after its whole.
_VALUE_KEYS = (
    "total",
    "permanent",
    "current",
    "value",
    "score",
    "rating",
    "dots",
    "level",
    "base",
    "initial",
)
_POOLS = ("wounds", "w", "hp", "hit points", "health")
# A tool's own bookkeeping, which says nothing of the creature.
_BOOKKEEPING = ("id", "uuid", "img", "flags", "folder", "sort", "ownership", "permission", "stats", "type")
_TOKENS = ("token", "prototype token", "effects")
_LEAST_NUMBERS, _MOST_KEYS_NAMED = 2, 12


def looks_like_json(text: str) -> bool:
    return re.match(r'\ufeff?\s*(?:\[\s*)*\{\s*"', text) is not None


def json_document(text: str, report: Report) -> Document:
    try:
        found = list(_creatures(_values(text.removeprefix("\ufeff")), "", report))
        blocks = [_Block(name, fields, report) for name, fields in found]
    except json.JSONDecodeError as error:
        raise AffrayError(
            f"This is not valid JSON: {error.msg} at line {error.lineno}, column {error.colno}."
        ) from None
    except (RecursionError, ValueError):
        raise AffrayError("This JSON is nested too deeply, or holds a number that is too long.") from None
    unread = list(dict.fromkeys(key for block in blocks for key in block.unread))
    warnings = []
    if unread:
        more = f" and {len(unread) - _MOST_KEYS_NAMED} more" if len(unread) > _MOST_KEYS_NAMED else ""
        warnings.append(
            f"These keys of the JSON were not read: {', '.join(unread[:_MOST_KEYS_NAMED])}{more}."
        )
    return Document("\n\n".join(block.text for block in blocks), "json", warnings=tuple(warnings))


def _values(text: str) -> list[object]:
    """Some tools write one object after another, a line each."""
    decoder, values, at = json.JSONDecoder(strict=False), [], 0
    start = re.compile(r"[^\s,]")
    while following := start.search(text, at):
        value, at = decoder.raw_decode(text, following.start())
        values.append(value)
    return values


@lru_cache(maxsize=4096)
def _words(key: str) -> str:
    """ "weaponSkill" and "weapon_skill" are "weapon skill"."""
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|_", " ", key).split())


def _creatures(value: object, key: str, report: Report) -> Iterator[tuple[str, dict[str, object]]]:
    """The outermost objects that hold one creature, each with the key that it stood under."""
    report(0, 0)
    if isinstance(value, list):
        for each in value:
            yield from _creatures(each, "", report)
    elif isinstance(value, dict):
        inner = [found for name, each in value.items() for found in _creatures(each, name, report)]
        own = _labels_in(value)
        unnamed = [_labels_in(fields) for _, fields in inner if not _name_of(fields)]
        # "Main" and "secondary" are parts of one creature. "Orc" and "Goblin" repeat each other's labels.
        are_parts = len(unnamed) == len(inner) and sum(map(len, unnamed)) == len(set().union(*unnamed))
        if (
            len(own) >= _LEAST_NUMBERS
            or (inner and are_parts and (_name_of(value) or len(inner) > 1))
            or (inner and _name_of(value) and len(unnamed) == len(inner) and _are_stages(inner))
        ):
            yield key, value
        else:
            yield from inner


def _are_stages(inner: list[tuple[str, dict[str, object]]]) -> bool:
    return any(key.lower() in _VALUE_KEYS for key, _ in inner)


def _labels_in(fields: dict[str, object]) -> set[str]:
    pairs = [*fields.items()]
    for listed in fields.values():
        if isinstance(listed, list):
            pairs += [(_name_of(each), each) for each in listed if isinstance(each, dict)]
    return {key for key, value in pairs if is_number_label(_words(key)) and _number(key, value)}


def _name_of(fields: dict[str, object]) -> str:
    names = [
        key for key, value in fields.items() if isinstance(value, str) and section_of(_words(key)) == NAME
    ]
    return str(fields[min(names, key=lambda key: key.lower() != NAME)]) if names else ""


def _number(key: str, value: object) -> str:
    if isinstance(value, dict):
        given = {name.lower(): each for name, each in value.items()}
        order = ("max", *_VALUE_KEYS) if _words(key).lower() in _POOLS else _VALUE_KEYS
        # A tool may save a total as 0, and work it out afresh when it opens the file.
        filled = [name for name in order if _number("", given.get(name))]
        chosen = min(filled, key=lambda name: _number("", given[name]) == "0", default=None)
        if chosen in ("base", "initial") and (advances := _number("", given.get("advances"))) not in (
            "",
            "0",
        ):
            return f"{_number('', given[chosen])}+{advances}"
        return _number("", given[chosen]) if chosen else ""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        return ""
    return str(value) if re.match(r"[-+–—●•\d]", str(value)) and len(str(value)) < 20 else ""


def _listed(value: object) -> str:
    """A list's text, from strings, from objects with names, or from names with their ratings."""
    if isinstance(value, list):
        return ", ".join(filter(None, map(_listed, value)))
    if not isinstance(value, dict):
        return "" if value is None or isinstance(value, bool) else ", ".join(split_lines(str(value)))
    if name := _name_of(value) or value.get("like"):
        details = [_detail(key, each) for key, each in value.items() if each != name]
        return f"{name} ({', '.join(filter(None, details))})" if any(details) else str(name)
    if "value" in value:
        return _listed(value["value"])
    return ", ".join(
        f"{_words(key)} {_listed(each)}".strip() for key, each in value.items() if each is not False
    )


def _detail(key: str, value: object) -> str:
    if key.lower() in ("qualities", "traits", "like", "craftsmanship"):
        return _listed(value)
    if key.lower() == "damage" and isinstance(value, str):
        return value
    return f"+{value}" if key.lower() == "bonus" and value else ""


class _Block:
    def __init__(self, key: str, fields: dict[str, object], report: Report) -> None:
        report(0, 0)
        self.name = " ".join((_name_of(fields) or key).split())
        self.numbers: dict[str, str] = {}
        self.lines: list[str] = []
        self.unread: list[str] = []
        self._read(fields, outermost=True)

    @property
    def text(self) -> str:
        numbers = ", ".join(f"{label}: {number}" for label, number in self.numbers.items())
        name = json.dumps(self.name, ensure_ascii=False)
        return "\n".join([f"Name: {name}", numbers, *self.lines])

    def _read(self, fields: dict[str, object], *, outermost: bool = False) -> None:
        # So that a current profile is read before, and in place of, the starting one.
        for key, value in sorted(fields.items(), key=lambda pair: pair[0].lower() not in _VALUE_KEYS[:4]):
            label = _words(key)
            section = section_of(label)
            if is_number_label(label) and _number(key, value):
                self.numbers.setdefault(label, _number(key, value))
            elif value in (None, "", [], {}) or value == self.name or label.lower() in _TOKENS:
                continue
            elif isinstance(value, dict) and (not section or section == NAME or len(_labels_in(value)) > 1):
                self._part(label, value)
            elif isinstance(value, list) and not section and all(isinstance(each, dict) for each in value):
                self._items(label, value)
            elif section == NOTES and isinstance(value, str):
                self._notes(value)
            elif section and section not in (NAME, NOTES, ASIDE):
                self._section(label, value)
            elif label.lower() in _BOOKKEEPING:
                continue
            elif outermost or section:
                self.lines.append(f"Notes: {label}: {_listed(value) or value}")
            else:
                self.unread.append(label)

    def _part(self, label: str, fields: dict[str, object]) -> None:
        if _number(label, fields) or (fields.get("value") and not _labels_in(fields)):
            self.unread.append(label)
        elif _labels_in(fields) or label.lower() not in _BOOKKEEPING:
            self._read(fields)

    def _section(self, label: str, value: object) -> None:
        self.lines.append(f"{label.capitalize()}: {_listed(value)}")
        for each in value if isinstance(value, list) else [value]:
            if isinstance(each, dict) and _name_of(each):
                self.unread += [
                    f"{label}.{key}"
                    for key, detail in each.items()
                    if detail and detail != _name_of(each) and not _detail(key, detail) and key != "type"
                ]

    def _items(self, label: str, items: list[dict[str, object]]) -> None:
        """Each says what it is: {"name": "Melee", "value": 3}, or {"name": "Axe", "type": "weapon"}."""
        for item in items:
            name, kind = _name_of(item), _words(str(item.get("type", "")))
            number = _number(name, item) or _number(name, item.get("system") or item.get("data"))
            if is_number_label(name) and number:
                self.numbers.setdefault(name, number)
            elif name:
                self._section(kind if section_of(kind) else "trappings", item)
            else:
                self.unread.append(label)

    def _notes(self, text: str) -> None:
        """Tools with no field for talents or weapons have them typed into the notes."""
        for line in filter(None, map(str.strip, split_lines(text))):
            label, colon, _ = line.partition(":")
            is_list = colon and section_of(label) not in ("", NAME, ASIDE)
            self.lines.append(line if is_list else f"Notes: {line}")

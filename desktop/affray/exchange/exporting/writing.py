"""Profiles as text and as CSV, in forms that the reader takes back with nothing lost."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from affray.engine.errors import AffrayError
from affray.engine.stat_block.block import DETAILS, NAME, NOTES
from affray.engine.stat_block.dialect import Dialect
from affray.engine.state.profile import Profile
from affray.exchange.importing.reader import read
from affray.exchange.importing.step1_documents.document import Report, unreported
from affray.exchange.importing.step3_labels.columns import FORMULA
from affray.exchange.importing.step5_creatures.creatures import cells_of
from affray.exchange.importing.step5_creatures.loose_gear import LooseGear
from affray.exchange.importing.vocabulary import dialect_for, title_of

Cells = Mapping[str, str]

# What a reader or a clipboard would drop, or take for the end of a line.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\xa0\xad\u200b\u2028\u2029\ufeff]")


def stat_block(system: str, profile: Profile) -> str:
    """As plain as the profile allows: a name such as `WS 35` or `<b>` has to go in quotes."""
    dialect = dialect_for(system)
    for layout in (_plain_text, _quoted_text):
        with suppress(AffrayError):
            return layout(dialect, _exact_cells(dialect, profile, layout))
    return _quoted_text(dialect, _with_details(dialect, profile, type(profile).model_fields))


def spreadsheet(
    system: str,
    profiles: Sequence[Profile],
    gear: Sequence[LooseGear] = (),
    *,
    separator: str = ",",
    report: Report = unreported,
) -> str:
    """A creature to a row, and then the gear, whose numbers are in its exact details."""
    dialect, layout = dialect_for(system), partial(_csv, separator=separator)
    rows: list[Cells] = []
    for profile in profiles:
        report(len(rows), len(profiles))
        rows.append(_exact_cells(dialect, profile, layout))
    return layout(dialect, *rows, *map(_gear_cells, gear))


def _gear_cells(gear: LooseGear) -> Cells:
    fields = gear.item.model_dump(mode="json", exclude_defaults=True)
    name = _UNSAFE.sub(" ", fields["name"])
    if name == fields["name"] and unicodedata.is_normalized("NFC", name):
        # So that it can be renamed in its own cell.
        del fields["name"]
    summary = ": ".join(filter(None, [gear.section.capitalize(), getattr(gear.item, "summary", "")]))
    return {NAME: name, NOTES: summary, DETAILS: _json({"gear": gear.section, "item": fields})}


def _exact_cells(dialect: Dialect, profile: Profile, layout: Callable[[Dialect, Cells], str]) -> Cells:
    """Write it, read it back, and add as details whatever came back different."""
    wanted = profile.model_dump()
    lost: set[str] = set()
    while True:
        cells = _with_details(dialect, profile, lost)
        # Twice, since it must also read back next to another.
        reading = read(f"{layout(dialect, cells)}\n" * 2, dialect.system)
        got = [creature.profile.model_dump() for creature in reading.creatures]
        differing = {key for key in wanted for fields in got if fields.get(key) != wanted[key]}
        if len(got) == 2 and not differing:
            return cells
        if differing <= lost or (NAME in differing and layout is _plain_text):
            raise AffrayError(f"{profile.name} cannot be written in a form that reads back")
        lost = lost.union(differing, *(keys for keys in dialect.linked if keys & differing))


def _with_details(dialect: Dialect, profile: Profile, keys: Iterable[str]) -> Cells:
    cells = {key: _UNSAFE.sub(" ", text) for key, text in cells_of(profile, dialect).items()}
    fields = profile.model_dump(mode="json") | profile.model_dump(mode="json", exclude_defaults=True)
    details = {key: value for key, value in fields.items() if key in keys and key not in dialect.numbers}
    return cells | {DETAILS: _json(details) if details else ""}


def _json(value: object) -> str:
    text = _UNSAFE.sub(lambda sign: f"\\u{ord(sign[0]):04x}", json.dumps(value, ensure_ascii=False))
    # The reader joins a letter and a separate accent into one.
    return text if unicodedata.is_normalized("NFC", text) else json.dumps(value)


def _plain_text(dialect: Dialect, cells: Cells) -> str:
    return _text(dialect, cells, " ".join(cells[NAME].split()), lambda text: " ".join(text.split()))


def _quoted_text(dialect: Dialect, cells: Cells) -> str:
    return _text(dialect, cells, f"Name: {_json(cells[NAME])}", _json)


def _text(dialect: Dialect, cells: Cells, heading: str, spell: Callable[[str], str]) -> str:
    lines = [heading, *dialect.number_lines(cells)]
    lines += [f"{title}: {spell(cells[key])}" for key, title in dialect.sections.items() if cells.get(key)]
    lines += [f"Notes: {line}".rstrip() for line in cells[NOTES].splitlines()]
    if cells[DETAILS]:
        lines.append(f"{title_of(dialect, DETAILS)}: {cells[DETAILS]}")
    return "\n".join(lines) + "\n"


def _csv(dialect: Dialect, *rows: Cells, separator: str) -> str:
    keys = [NAME, *dialect.numbers, *dialect.sections, NOTES, DETAILS]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator)
    writer.writerow(title_of(dialect, key) for key in keys)
    for cells in rows:
        texts = (cells.get(key, "").strip() for key in keys)
        writer.writerow(f"'{cell}" if FORMULA.match(cell) else cell for cell in texts)
    return text.getvalue()
